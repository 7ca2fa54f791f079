---
{{- if false }}
kind: Absent
{{- end }}
---
kind: AfterAnEmptyDocument
---

---
---
# only a comment
--- # a remark
kind: AfterARemark
---
