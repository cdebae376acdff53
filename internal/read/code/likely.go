package code

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/appsettings"
	"github.com/topicvet/topicvet/internal/read/code/library"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/few"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

// A guess is text that has a topic's identifier.
type guess struct {
	value
	meaning library.Meaning
}

// readLikelyNames records the text that only its identifier says is a topic. It comes
// last, as the uses of a text show whether it is a key or only a part of a name.
func (r *reader) readLikelyNames(sources []*source) {
	var guesses []guess
	isAboutKafka := make([]bool, len(sources))
	parallel.Each(len(sources), func(i int) {
		s := sources[i]
		isAboutKafka[i] = s.module.usesKafka && s.saysTopic && (s.saysKafka || !isForeign(strings.ToLower(s.file.Text)))
	})
	for i, s := range sources {
		if isAboutKafka[i] {
			guesses = append(guesses, r.guessesIn(s)...)
		}
	}
	foreign := r.textsOfOtherSystems(sources)
	for _, g := range guesses {
		isWhole := !r.notNames[g.Span] || !g.IsWrittenOut()
		if r.recorded[g.Value] && g.meaning == library.Uses || !isWhole || r.isKey(g.value) || foreign[g.Value] || r.namesMethod(g.value) {
			continue
		}
		usedAt := g.Span
		if g.via != nil {
			usedAt = g.via.Span()
		}
		g.isGuess = true
		r.add(g.value, g.meaning, usedAt)
	}
}

func (r *reader) guessesIn(s *source) (guesses []guess) {
	consider := func(identifier string, meaning library.Meaning, evaluate func() []value) {
		if !namesTopic(identifier) {
			return
		}
		r.steps = 0
		for _, v := range r.texts(evaluate()) {
			if v.kind == textValue && (meaning != library.Uses || r.byFile[v.File] != nil) {
				guesses = append(guesses, guess{v, meaning})
			}
		}
	}
	for _, b := range s.parsed.Bindings {
		if !mayNameTopic(b) {
			continue
		}
		if b.Defines == nil && !isImport(b) && (len(b.Values) > 0 || len(b.Annotations) > 0 || b.Tag != "") {
			consider(identifierOf(b), library.Uses, func() []value { return r.ownValues(b) })
		}
		if meaning := meaningOfParameter(b); meaning != library.Uses && s.saysKafka {
			consider(b.Name, meaning, func() []value { return r.valuesOf(b, &syntax.Expr{Scope: b.Scope}, nil) })
		}
	}
	for _, entry := range s.parsed.Entries {
		if s.saysKafka && namesTopic(entry.Key.Text) && !r.isForeignUse(entry.In) {
			consider(entry.Key.Text, library.Uses, func() []value { return r.constants(entry.Value) })
		}
	}
	for _, write := range s.parsed.Writes {
		if s.saysKafka && write.Key.Kind == syntax.Member && namesTopic(write.Key.Text) && !isForeign(r.describe(write.Key.Of)) {
			consider(write.Key.Text, library.Uses, func() []value { return r.constants(write.Value) })
		}
	}
	for _, call := range s.parsed.Calls {
		if key, fallback := defaultedKey(call); fallback != nil {
			consider(strings.TrimLeft(key.Text, "-"), library.Uses, func() []value { return splitAll(r.evaluate(fallback, nil)) })
		}
		if first := call.Positional(1); first != nil && takesTopic[call.Text] && !r.isForeignUse(call) {
			consider("topic", library.Uses, func() []value { return r.constants(first) })
		}
	}
	return append(guesses, flinkTablesIn(s)...)
}

func namesTopic(identifier string) bool {
	said, isName := appsettings.MeaningOf(identifier)
	return isName && said.Kind == inventory.Topic
}

// mayNameTopic is a cheap test that most bindings fail.
func mayNameTopic(b *syntax.Binding) bool {
	return containsWord(b.Name, topicWord) || b.Scope.Kind == syntax.ClassScope && containsWord(b.Scope.Name, topicWord) ||
		b.Type != nil && containsWord(b.Type.Text, topicWord)
}

// takesTopic has the calls with which the builders of many libraries are given a topic.
var takesTopic = wordSet("Topic KafkaTopic forTopic ForTopic fromTopic FromTopic toTopic ToTopic withTopic WithTopic")

var collectionEndings = strings.Fields("topics topicnames topicname topic topicconstants topicenum topicsenum topicconst")

// identifierOf returns a binding's name, after that of its class if the class is a collection of topics.
func identifierOf(b *syntax.Binding) string {
	class := b.Scope.Name
	isConstant := b.Scope.Kind == syntax.ClassScope && b.Position == 0 && (isCapitalised(b.Name) || b.Scope.File.Language != syntax.Java)
	for _, ending := range collectionEndings {
		if isConstant && strings.HasSuffix(appsettings.ID(class), ending) && (ending != "topic" || b.Scope.IsEnum) {
			return class + ".topics." + b.Name
		}
	}
	lowerClass := strings.ToLower(class)
	isOtherEnum := b.Scope.IsEnum && !few.ContainsAny(lowerClass, "topic", "kafka")
	if isOtherEnum || b.Scope.Kind == syntax.ClassScope && few.ContainsAny(lowerClass, otherClassWords...) || namesComponent(b.Name) {
		return ""
	}
	if b.Type != nil && b.Scope.Kind == syntax.FileScope && strings.HasSuffix(b.Type.Text, "Topic") {
		return b.Type.Text
	}
	return b.Name
}

// otherClassWords are in the names of classes whose constants are about topics, and are not topics.
var otherClassWords = strings.Fields("header metric errorcode exception permission")

// namesComponent recognises identifiers such as OUTPUT_TOPIC_PRODUCER.
func namesComponent(identifier string) bool {
	id := appsettings.ID(identifier)
	return !strings.HasPrefix(id, "topic") && slices.ContainsFunc(componentWords, func(word string) bool {
		return strings.HasSuffix(id, word)
	})
}

var componentWords = strings.Fields("producer consumer listener processor store")

// ownValues returns what a declaration itself gives a name, without its callers.
func (r *reader) ownValues(b *syntax.Binding) []value {
	if injected := r.injected(b); injected != nil {
		return injected
	}
	values := r.taggedDefault(b, &syntax.Expr{Scope: b.Scope})
	for _, assigned := range b.Values {
		isBareConstant := b.Scope.IsEnum && assigned.Text == b.Name
		if b.Scope.IsEnum && assigned.Constructs && assigned.Positional(1) != nil {
			assigned = assigned.Positional(1)
		}
		if !isBareConstant {
			values = append(values, r.constants(assigned)...)
		}
	}
	return values
}

// constants evaluates an expression without its callers. Of a map, it returns the values.
func (r *reader) constants(e *syntax.Expr) (values []value) {
	for _, v := range r.evaluate(e, r.typesOnly) {
		if v.kind != literalValue || v.expr.Kind != syntax.List {
			values = append(values, v)
			continue
		}
		for _, item := range v.expr.Items {
			if item.Key == nil {
				continue
			}
			key := "topics." + item.Key.Text
			if v.inList {
				key = "topics[0]." + item.Key.Text
			}
			if _, isName := appsettings.MeaningOf(key); isName {
				values = append(values, r.evaluate(item.Value, v.frame)...)
			}
		}
	}
	return values
}

var (
	writeVerbs = strings.Fields("send publish produce emit")
	readVerbs  = strings.Fields("subscribe consume listen")
)

// meaningOfParameter goes by the verb in the name of the parameter's function.
func meaningOfParameter(b *syntax.Binding) library.Meaning {
	function := strings.ToLower(b.Scope.Name)
	if b.Scope.IsConstructor {
		function = strings.ToLower(b.Scope.Parent.Name)
	}
	writes := few.ContainsAny(function, writeVerbs...)
	reads := few.ContainsAny(function, readVerbs...)
	switch {
	case b.Position == 0 || writes == reads || isForeign(function) || few.ContainsAny(strings.ToLower(b.Name), failureWords...):
		return library.Uses
	case writes && (b.Name == "topic" || b.Name == "topicName" || b.Name == "topic_name"):
		return library.Writes
	case reads && vagueEndings[appsettings.ID(b.Name)]:
		return library.Reads
	}
	return library.Uses
}

var failureWords = strings.Fields("dlq dlt dead retry")

var loggingWords = strings.Fields("log metric label span trace counter tag swagger apiproperty example")

// isForeignUse reports whether a literal or a call is, or is passed to, a call of another system, a logger or a metric.
func (r *reader) isForeignUse(e *syntax.Expr) bool {
	for depth := 0; e != nil && depth < 3; depth++ {
		if e.Kind == syntax.Call {
			description := r.describe(e)
			return isForeign(description) || few.ContainsAny(description, loggingWords...)
		}
		e = e.Parent
	}
	return false
}

// isKey reports whether text is the name of a variable or a setting, and not its value.
func (r *reader) isKey(v value) bool {
	s := r.byFile[v.File]
	if s == nil {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(v.Text), func(c rune) bool { return strings.ContainsRune("._-", c) })
	saysTopic := slices.Contains(words, "topic") || slices.Contains(words, "topics")
	isVariable := strings.ToUpper(v.Text) == v.Text && strings.Contains(v.Text, "_")
	return saysTopic && (isVariable || len(words) == 1 || len(r.setting(s.module, v.Text, false)) > 0)
}

// defaultedKey returns the key and the default of a look-up, of a registered default or of a flag. The default may be nil.
func defaultedKey(call *syntax.Expr) (key, fallback *syntax.Expr) {
	name := strings.ToLower(call.Text)
	key = call.Positional(1)
	switch {
	case isFlag(call), name == "setdefault":
		fallback = call.Positional(2)
	case name == "stringvar":
		key = call.Positional(2)
		fallback = call.Positional(3)
	case name == "add_argument" || name == "option":
		fallback = call.Named("default")
	case builtIns[name] == looksUp || strings.Contains(name, "env"):
		fallback = defaultOf(call)
	}
	if key == nil || key.Kind != syntax.String || name == "get" && strings.Contains(key.Text, "topics") {
		return nil, nil
	}
	return key, fallback
}

// registeredDefaults returns the settings that code gives a default, as Viper's SetDefault and argparse do.
func registeredDefaults(file *syntax.File) (settings inventory.Settings) {
	for _, call := range file.Calls {
		if call.Text != "SetDefault" && call.Text != "add_argument" {
			continue
		}
		if key, fallback := defaultedKey(call); fallback != nil && fallback.Kind == syntax.String {
			settings = append(settings, inventory.Setting{
				Key: inventory.Value{Text: key.Text, Span: key.Span()}, Value: inventory.Value{Text: fallback.Text, Span: fallback.Span()},
			})
		}
	}
	return settings
}
