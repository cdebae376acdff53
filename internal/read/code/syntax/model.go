// Package syntax turns source code into bindings and calls.
//
// It is one tokenizer and one tolerant parser for all languages. The parser knows
// declarations and the expressions that can make a string. It steps over all else,
// so a file never fails to parse unless it passes a limit. The work is linear.
package syntax

import (
	"errors"

	"github.com/topicvet/topicvet/internal/inventory"
)

// maxDepth limits the nesting of brackets, strings and expressions.
const maxDepth = 200

// ErrTooDeep is the refusal of a file that passes maxDepth.
var ErrTooDeep = errors.New("its code is nested more than 200 levels deep")

// fuelPerToken limits how often, on average, the parser looks at each token.
const fuelPerToken = 2000

// ErrTooComplex is the refusal of a file that passes fuelPerToken.
var ErrTooComplex = errors.New("its syntax is too unusual to be read")

// File is what one source file declares and calls.
type File struct {
	*inventory.File
	Language Language
	// Package is the package or the first namespace that the file declares.
	Package string
	Top     *Scope
	// Calls has all calls, annotations and struct literals, and Writes all assignments to a member or an index.
	Calls  []*Expr
	Writes []Item
	// Entries has every key and value of a map or object literal, and every named argument.
	Entries  []Entry
	Bindings []*Binding
	Classes  []*Scope
	// Wildcards are the paths whose names are all imported.
	Wildcards []string
}

// Entry is an item that has a key, and the call or literal that it is in. In is nil for a lone pair.
type Entry struct {
	Item
	In *Expr
}

// Kind is the form of an expression.
type Kind uint8

// The kinds of expression. Each comment names the fields that are set.
const (
	Unknown  Kind = iota // Something that makes no string.
	String               // Text.
	Number               // Text.
	Regex                // Text.
	Name                 // Text.
	Member               // Of.Text
	Index                // Of[Items]
	Call                 // Of.Text(Items), where Of may be nil. Also a constructor, a struct literal or an annotation.
	Concat               // Items, joined.
	Either               // One of Items, as from a conditional.
	Fallback             // The first of Items that has a value.
	List                 // Items, which have keys in a map or an object.
	Lambda               // Body.
	Element              // Any element of Of, as a loop's variable is. Text may be EachKey.
	Import               // Text is the path of a module, a package or a class.
)

// EachKey marks an Element that is a key, and not a value, if the collection is a map.
const EachKey = "key"

// Expr is an expression.
type Expr struct {
	Kind Kind
	// Constructs marks a call that is certainly a constructor or a struct literal.
	Constructs bool
	// Start and End are the place of a string's content, or else of the last name.
	Start, End int32
	Text       string
	Of         *Expr
	Items      []Item
	// Scope is where the expression is written.
	Scope *Scope
	Body  *Scope
	// Annotates is set on an annotation or a decorator. Through it, the annotations beside this one can be reached.
	Annotates *Binding
	// Parent is the call or literal that has this expression as an item.
	Parent *Expr
}

// Item is an argument, an element or a field. Key is nil if it has only a position.
type Item struct{ Key, Value *Expr }

// Span returns the place of the expression.
func (e *Expr) Span() inventory.Span { return e.Scope.File.Span(int(e.Start), int(e.End)) }

// Positional returns the argument at a position, counting from 1, or nil.
func (e *Expr) Positional(position int) *Expr {
	if position < 1 || position > len(e.Items) || e.Items[position-1].Key != nil {
		return nil
	}
	return e.Items[position-1].Value
}

// Named returns the argument or field with a name, or nil.
func (e *Expr) Named(name string) *Expr {
	for _, item := range e.Items {
		if item.Key != nil && item.Key.Text == name {
			return item.Value
		}
	}
	return nil
}

// ScopeKind says what a scope is the inside of.
type ScopeKind uint8

// The kinds of scope. A plain block has no scope of its own.
const (
	FileScope ScopeKind = iota
	ClassScope
	FunctionScope
)

// Scope is a file, a class or a function.
type Scope struct {
	Kind ScopeKind
	// IsAbstract marks an interface, and a function that has no body.
	IsAbstract, IsEnum, IsConstructor bool
	Name                              string
	File                              *File
	Parent                            *Scope
	// Declaration is the binding that names the scope, if there is one.
	Declaration *Binding
	Bindings    []*Binding
	// Parameters of a class are those of its primary constructor.
	Parameters []*Binding
	Returns    []*Expr
	// Bases are the types that a class extends. Receiver is the type of a Go method.
	Bases    []*Expr
	Receiver *Expr
	// Literal is the lambda whose body this is.
	Literal *Expr

	byName map[string][]*Binding
}

// Binding is a variable, constant, field, parameter, function, class or import.
type Binding struct {
	Name string
	// Scope is where the name is declared.
	Scope *Scope
	// Type is the name of the declared type without its arguments, or of a function's result. It may be nil.
	Type *Expr
	// Values are all that is assigned to the name, or the default of a parameter.
	Values      []*Expr
	Annotations []*Expr
	// Defines is set for a class or a function.
	Defines *Scope
	// Position is that of a parameter, counting from 1. IsVariadic marks one that takes all further arguments.
	Position   int
	IsVariadic bool
	// Tag is that of a Go struct's field, and TagStart its offset in the file.
	Tag      string
	TagStart int32
}

// Find returns the bindings of a name in this scope alone. Only functions can have several.
func (s *Scope) Find(name string) []*Binding {
	if s.byName != nil {
		return s.byName[name]
	}
	var found []*Binding
	for _, binding := range s.Bindings {
		if binding.Name == name {
			found = append(found, binding)
		}
	}
	return found
}

// fewBindings is how many bindings are searched faster without a map.
const fewBindings = 16

func (s *Scope) add(binding *Binding) {
	s.Bindings = append(s.Bindings, binding)
	unindexed := s.Bindings[len(s.Bindings)-1:]
	if s.byName == nil {
		if len(s.Bindings) <= fewBindings {
			return
		}
		s.byName = map[string][]*Binding{}
		unindexed = s.Bindings
	}
	for _, b := range unindexed {
		s.byName[b.Name] = append(s.byName[b.Name], b)
	}
}

// Class returns the nearest class around the scope, or nil.
func (s *Scope) Class() *Scope {
	for s != nil && s.Kind != ClassScope {
		s = s.Parent
	}
	return s
}
