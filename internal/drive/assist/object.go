package assist

// objectOutline describes the value at the cursor, or the mapping that holds the key at the cursor.
func (s *Spot) objectOutline(w *Workspace) outline {
	root, keys := s.steps[0].mapping, s.keys()
	o := outlineOf(w.Schemas.ForKind(root.Get("apiVersion").Str(), root.Get("kind").Str()))
	if s.isKey {
		keys = keys[:len(keys)-1]
	}
	return o.at(keys).element()
}

func (s *Spot) completeObject(w *Workspace) *Assistance {
	o := s.objectOutline(w)
	if s.isKey {
		return s.offer(0, s.asKeys(o.options()))
	}
	var values []string
	listed, _ := o.schema["enum"].([]any)
	for _, v := range listed {
		if text, ok := v.(string); ok {
			values = append(values, text)
		}
	}
	return s.offer(0, itemTexts(values...))
}

func (s *Spot) hoverObject(w *Workspace) *Hover {
	if !s.isKey {
		return nil
	}
	return s.objectOutline(w).child(s.text).hover(s, 0, len(s.text))
}
