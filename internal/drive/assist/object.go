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
	o, root, atTop := s.objectOutline(w), s.steps[0].mapping, len(s.steps) == 1
	switch {
	case s.isKey && atTop && !o.known():
		return s.offer(0, s.asKeys([]Option{{Label: "apiVersion", Kind: "property"}, {Label: "kind", Kind: "property"}}))
	case s.isKey:
		return s.offer(0, s.asKeys(o.options()))
	case atTop && s.lastKey() == "apiVersion":
		return s.offer(0, w.typeNames(apiVersionPart, typeName{kindPart: root.Get("kind").Str()}))
	case atTop && s.lastKey() == "kind":
		return s.offer(0, w.typeNames(kindPart, typeName{apiVersionPart: root.Get("apiVersion").Str()}))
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
