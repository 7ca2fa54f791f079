package run

import (
	"haplab/internal/template/types"
	"haplab/internal/template/value"
)

// Env is everything that the host hands to templates. The checker, completion, hover and the
// reference page all read these declarations.
type Env struct {
	Funcs []*Func
	// Vars hide Funcs of the same name.
	Vars []*Var
	// Objects give members to opaque types and to types.Duration.
	Objects []*Object
	// Undefined explains a name that is known but not available, or gives "".
	Undefined func(name string) string
	// MissingFile explains why a snippet of this name does not exist, or gives "".
	MissingFile func(name string) string
	// Hosted tells the files whose text the host makes: rendering one calls the function, a `() string`, and none can be
	// imported. It gives an error for a file that cannot be reached from here, and neither for an ordinary one.
	Hosted func(name string) (*Func, error)
	// NoGo, when set, refuses go with this message.
	NoGo string
}

// Func declares a function or a method:
//
//	{Name: "hasPrefix", Signature: "(s, prefix string) bool", Doc: "Reports whether s begins with prefix.",
//		Body: func(c *run.Call) value.Value { return strings.HasPrefix(c.String(0), c.String(1)) }}
type Func struct {
	Name string
	// Signature is written as in Go, without the word func, and is what documentation shows. It may name the
	// predeclared types, the types of Env.Objects and the keys of Types.
	Signature string
	Doc       string
	// Body returns nil for no result, and a value.Tuple for several. Each must have exactly its declared type.
	Body func(c *Call) value.Value
	// Types gives the meaning of further names in Signature, such as a store's T.
	Types map[string]*types.Type
	// Adapt makes the function adaptive: only the number of parameters is taken from Signature, whose types may
	// then be placeholders such as T and U. Arguments reach Body unconverted, with constants at their default
	// types. Adapt gets their static types (types.Nil for the literal nil) and gives the result types, or a
	// compile error that names the function. The parameter of a lambda has the element type of the first argument, or any.
	Adapt func(args []*types.Type) (results []*types.Type, err error)
	// MaxArgs, when set, bounds the arguments of a variadic function, for optional parameters.
	MaxArgs int
	// OneValue lets a function that returns a value and an error stand wherever one value is wanted.
	OneValue bool
	// Shortcut is for the few functions that a render spends its time in. When all arguments but the first are constants,
	// it gets those at compile time.
	Shortcut func(constants []value.Value) *Shortcut
}

// A Shortcut says what Body does with its first argument in the ordinary case, so that the compiler can do that without a
// call. Body gets every other case. The work is bounded, and is not charged for.
type Shortcut struct {
	// Path, unless it is nil, is followed as by value.Dig.
	Path []string
	// Otherwise then takes the place of nil.
	Otherwise value.Value
	// Text leaves a result that is no string to Body.
	Text bool
}

// Var declares a global variable, or a field of an object.
type Var struct {
	Name string
	Type *types.Type
	Doc  string
	// Reserved refuses to assign to the global, and to declare its name again.
	Reserved bool
	// Get gives the value. For a global it is called once a run, on first use, with a nil receiver.
	Get func(t *Thread, receiver value.Value) value.Value
}

// Object declares the members of a type.
type Object struct {
	Type    *types.Type
	Doc     string
	Methods []*Func
	Fields  []*Var
	// Shown lets a template write the object, although it has no method String.
	Shown bool
	// Indexed lets x["name"], with a constant key, stand for x.name.
	Indexed bool
	// TypeMember resolves x.Name as a type, or gives nil. TypeNames lists those names.
	TypeMember func(name string) *types.Type
	TypeNames  func() []string
}

// Call is one call of a host function. Neither it nor Args may be kept after Body returns.
type Call struct {
	*Thread
	Func *Func
	// Receiver is the value whose method is called.
	Receiver value.Value
	// Args have the declared types. Variadic arguments follow the others one by one.
	Args []value.Value
	// Result is the static type of the first result.
	Result *types.Type
}

// String returns argument i, declared as a string.
func (c *Call) String(i int) string { return c.Args[i].(string) }

// Int returns argument i, declared as an int.
func (c *Call) Int(i int) int { return c.Args[i].(int) }

// Data returns the Go value behind the receiver, an object that is not nil.
func (c *Call) Data() any { return c.Receiver.(*value.Object).Data }

// Abort fails the render with a message that names the function.
func (c *Call) Abort(format string, args ...any) {
	c.Fail(c.Func.Name+": "+format, args...)
}

// Apply calls a function value that the template passed in.
func (c *Call) Apply(f value.Value, args ...value.Value) value.Value {
	fn := f.(*value.Func)
	if fn.Call == nil {
		c.Abort("the function is nil")
	}
	at := c.At
	result := fn.Call(args)
	c.At = at
	return result
}
