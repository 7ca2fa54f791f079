package keywords

// Output gives the type of a fetch, or of a converter that is given a type. It is "?" where that is not known.
func (s *Sample) Output(in string) string {
	switch {
	case s.Opaque, s.Out == "same" && s.In != "any", s.Out == "any" && s.In == "any":
		return "?"
	case s.Out == "same":
		return in
	}
	return s.Out
}

// DefaultMethod gives the way of matching a type. It is empty where HAProxy has none, and "?" where it is not known.
func DefaultMethod(sampleType string) string {
	switch sampleType {
	case "bool", "str":
		return sampleType
	case "sint":
		return "int"
	case "addr", "ipv4", "ipv6":
		return "ip"
	case "any", "bin":
		return ""
	}
	return "?"
}
