package code

import (
	"path"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/few"
)

// secrets has the literals that a file gives to a password, a token or the like, each with that identifier or key.
// They evaluate to unknown values, so that no call can make a printed name of them.
type secrets map[*syntax.Expr]string

// secretsOf searches a file when one of its literals is first evaluated.
func (r *resolver) secretsOf(file *syntax.File) secrets {
	return remember(r.secrets, file, func() secrets {
		found := secrets{}
		found.addAssigned(file)
		found.addEntries(file)
		found.addWritten(file)
		for _, call := range file.Calls {
			found.addArguments(call)
		}
		return found
	})
}

// messageWords are in the name of a class or an object that lists kinds of message.
var messageWords = strings.Fields("events eventtype eventname pattern commands messages messagetype subjects")

// isSecretIn takes the owner into account, as Topics.RESET_PASSWORD and Events.REFRESH_TOKEN are names.
func isSecretIn(owner, key string) bool {
	return inventory.IsSecretKey(key) && inventory.IsSecretKey(owner+"."+key) && !few.ContainsAny(strings.ToLower(owner), messageWords...)
}

// listsTopics is the stricter test for an owner that is further out, as in TOPICS.auth.RESET_PASSWORD.
func listsTopics(owner string) bool {
	id := appsettings.ID(owner)
	return strings.HasSuffix(id, "topics") || strings.HasSuffix(id, "topicnames")
}

// topicModules are the names of files and Go packages whose constants are topics. A script such as create_topics.py is not one.
var topicModules = wordSet("topics topicnames kafkatopics")

func isTopicModule(file *syntax.File) bool {
	folder, base := path.Split(file.Path)
	stem, _, _ := strings.Cut(base, ".")
	return topicModules[appsettings.ID(stem)] || file.Language == syntax.Go && topicModules[appsettings.ID(path.Base(folder))]
}

// isAmongTopics reports whether a scope is a module of topics, or a class inside a class of topics.
func isAmongTopics(scope *syntax.Scope) bool {
	if scope == scope.File.Top {
		return isTopicModule(scope.File)
	}
	for ; scope != nil && scope.Kind == syntax.ClassScope; scope = scope.Parent {
		if listsTopics(scope.Name) {
			return true
		}
	}
	return false
}

func (s secrets) addAssigned(file *syntax.File) {
	for _, b := range file.Bindings {
		class := ""
		if b.Scope.Kind == syntax.ClassScope {
			class = b.Scope.Name
		}
		// An enum lists choices, unless it is itself about secrets.
		isChoice := b.Scope.IsEnum && !inventory.IsSecretKey(strings.TrimSuffix(class, "s"))
		if isChoice || !isSecretIn(class, b.Name) || isAmongTopics(b.Scope) {
			continue
		}
		s.add(b.Name, b.Values...)
		if b.Defines != nil {
			s.add(b.Name, b.Defines.Returns...)
		}
		for _, annotation := range b.Annotations {
			if annotation.Text == "Value" {
				s.add(b.Name, firstArgument(annotation, "value"))
			}
			s.add(b.Name, annotation.Named("defaultValue"))
		}
	}
}

// An owner is the variable or the key that a literal is given to. A key is in an outer literal.
type owner struct {
	name  string
	outer *syntax.Expr
}

type owners map[*syntax.Expr]owner

func ownersIn(file *syntax.File) owners {
	found := owners{}
	for _, b := range file.Bindings {
		for _, assigned := range b.Values {
			if len(assigned.Items) > 0 {
				found[assigned] = owner{name: b.Name}
			}
		}
	}
	for _, entry := range file.Entries {
		if len(entry.Value.Items) > 0 {
			found[entry.Value] = owner{entry.Key.Text, entry.In}
		}
	}
	return found
}

func (o owners) of(literal *syntax.Expr) owner {
	if o[literal].name == "" && literal != nil { // The literal may be wrapped, as in Object.freeze({...}).
		return o[literal.Parent]
	}
	return o[literal]
}

func (o owners) isAmongTopics(literal *syntax.Expr) bool {
	const maxLevels = 4
	for range maxLevels {
		literal = o.of(literal).outer
		if listsTopics(o.of(literal).name) {
			return true
		}
	}
	return false
}

func (s secrets) addEntries(file *syntax.File) {
	owners := ownersIn(file)
	for _, entry := range file.Entries {
		if isSecretIn(owners.of(entry.In).name, entry.Key.Text) && !owners.isAmongTopics(entry.In) {
			s.add(entry.Key.Text, entry.Value)
		}
	}
}

func (s secrets) addWritten(file *syntax.File) {
	for _, write := range file.Writes {
		key, owner := write.Key, ""
		if key.Of != nil {
			owner = key.Of.Text
		}
		if index := key.Positional(1); index != nil {
			key = index
		}
		if isSecretIn(owner, key.Text) {
			s.add(key.Text, write.Value)
		}
	}
}

// addArguments finds the default of a look-up, and the values in calls such as put(key, value) and setPassword(value).
func (s secrets) addArguments(call *syntax.Expr) {
	if key, fallback := defaultedKey(call); fallback != nil && inventory.IsSecretKey(key.Text) {
		s.add(key.Text, fallback)
	}
	if key := call.Named("name"); key != nil && inventory.IsSecretKey(key.Text) {
		s.add(key.Text, call.Named("defaultValue"))
	}
	if property := propertyOf(call.Text, "set"); inventory.IsSecretKey(property) {
		s.add(property, call.Positional(1))
	}
	for i := 1; i < len(call.Items) && setsProperties[call.Text]; i += 2 {
		if key := call.Items[i-1].Value; key.Kind == syntax.String && inventory.IsSecretKey(key.Text) {
			s.add(key.Text, call.Items[i].Value)
		}
	}
}

// add marks the literals that can be a part of an expression's text. It enters no other call and no
// object, as "token = send(topic)" and "resetPassword: {topic: ...}" contain real names.
func (s secrets) add(key string, expressions ...*syntax.Expr) {
	pending := append([]*syntax.Expr(nil), expressions...)
	for len(pending) > 0 {
		e := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if e == nil || s[e] != "" || e.Kind == syntax.String && e.Text == key { // A bare constant of an enum is its own text.
			continue
		}
		s[e] = key
		if e.Kind == syntax.Call && !passesTextOn(e) {
			continue
		}
		pending = append(pending, e.Of)
		for _, item := range e.Items {
			if item.Key == nil || e.Kind == syntax.Call {
				pending = append(pending, item.Value)
			}
		}
	}
}

func passesTextOn(call *syntax.Expr) bool {
	name := strings.ToLower(call.Text)
	return builtIns[name] != notBuiltIn || name == "field" || strings.Contains(name, "env")
}
