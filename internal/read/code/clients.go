package code

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/read/code/library"
	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/few"
)

// readClients records the names that a file gives to Kafka's clients.
func (r *reader) readClients(s *source) {
	for _, call := range s.parsed.Calls {
		r.readCall(s, call)
		if setsProperties[call.Text] {
			for i := 1; i < len(call.Items); i += 2 {
				r.readProperty(s, call.Items[i-1].Value, call.Items[i].Value)
			}
		}
	}
	for _, entry := range s.parsed.Entries {
		key := entry.Key
		if key.Kind == syntax.Name && entry.In != nil && entry.In.Text == "options" { // Spark's options(subscribe=...).
			quoted := *key
			quoted.Kind = syntax.String
			key = &quoted
		}
		r.readProperty(s, key, entry.Value)
	}
	for _, write := range s.parsed.Writes {
		if key := write.Key.Positional(1); key != nil {
			r.readProperty(s, key, write.Value)
		} else if write.Key.Kind == syntax.Member {
			r.readFieldAssignment(s, write)
		}
	}
}

var setsProperties = wordSet("put putIfAbsent setProperty set Set SetKey of entry option withProperty consumerProperty setHeader Add")

func (r *reader) readCall(s *source, call *syntax.Expr) {
	isMatched := false
	for _, row := range r.table.byCall[call.Text] {
		isLastResort := row.library == 0
		if isMatched && isLastResort || !row.appliesIn(s) || !r.matches(row, call) {
			continue
		}
		isMatched = true
		r.steps = 0
		r.record(withPatternOption(row, call), call, r.argumentOf(row, call))
	}
}

// withPatternOption returns the row as it applies if an option makes patterns of names. An
// option that is elsewhere in the file may be for another client, so it only leaves a doubt.
func withPatternOption(given *row, call *syntax.Expr) *row {
	if given.PatternWith == "" || !strings.Contains(call.Scope.File.Text, given.PatternWith) {
		return given
	}
	adjusted := *given
	adjusted.Guess = true
	isOption := func(item syntax.Item) bool { return item.Value.Text == given.PatternWith }
	if call.Parent != nil && slices.ContainsFunc(call.Parent.Items, isOption) {
		adjusted.Means = library.Pattern
	}
	return &adjusted
}

func (r *reader) matches(row *row, call *syntax.Expr) bool {
	isAnnotation := call.Annotates != nil
	if len(call.Items) < max(row.MinArguments, 1) || row.Annotation != isAnnotation && call.Scope.File.Language != syntax.Python {
		return false
	}
	for name := range strings.FieldsSeq(row.Unless) {
		if call.Named(name) != nil {
			return false
		}
	}
	receiver := call.Of
	if receiver == nil && (isAnnotation || isCapitalised(call.Text) || row.On == "") {
		receiver = call // Its import says what it is.
	} else if receiver == nil {
		receiver = implicitReceiver(call.Scope)
	}
	description := r.describe(receiver)
	if isForeign(description) || row.On != "" && !few.ContainsAny(description, row.on...) || namesOtherTransport(call) {
		return false
	}
	if few.ContainsAny(description, strings.Fields(row.NotOn)...) {
		return false
	}
	// The project's own function is followed through its parameters, unless it has no body to follow.
	return !slices.ContainsFunc(r.ownCallees(call), func(own *syntax.Scope) bool { return !row.Guess || !own.IsAbstract })
}

// namesOtherTransport recognises NestJS's @MessagePattern(name, Transport.TCP).
func namesOtherTransport(call *syntax.Expr) bool {
	transport := call.Positional(2)
	return transport != nil && transport.Kind == syntax.Member && transport.Of.Text == "Transport" && transport.Text != "KAFKA"
}

// argumentOf evaluates the arguments of a call that a row is about.
func (r *reader) argumentOf(row *row, call *syntax.Expr) (values []value) {
	evaluate := func(argument *syntax.Expr) []value {
		if call.Annotates == nil || !call.Scope.File.Language.Is(syntax.JVM) {
			return r.evaluate(argument, nil)
		}
		if row.WholePlaceholder {
			return r.filled(argument)
		}
		return splitAll(r.filled(argument))
	}
	start := row.Position
	for label := 1; row.AfterLabel && start == 0 && call.Positional(label) != nil; label++ {
		if !few.ContainsAny(r.describe(call.Positional(label)), optionWords...) {
			start = label + 1
		}
	}
	for position := start; call.Positional(position) != nil && (row.Rest || position == start); position++ {
		values = append(values, evaluate(call.Positional(position))...)
	}
	for _, name := range row.named {
		first, rest, _ := strings.Cut(name, ".")
		var found []value
		if named := call.Named(first); named != nil {
			found = evaluate(named)
		} else if call.Scope.File.Language == syntax.JavaScript {
			found = r.fieldOfOptions(r.union(call.Items, nil), first, call)
		}
		if rest != "" {
			found = r.fieldOfOptions(found, rest, call)
		}
		values = append(values, found...)
	}
	return values
}

// optionWords describe the arguments that may come before the label of a Streams source.
var optionWords = strings.Fields("reset earliest latest extractor null")

// fieldOfOptions returns a field of the objects among some values. An object that plainly lacks it gives nothing.
func (r *reader) fieldOfOptions(objects []value, name string, at *syntax.Expr) []value {
	objects = slices.DeleteFunc(slices.Clone(objects), func(v value) bool {
		return v.kind == literalValue && v.expr.Named(name) == nil || v.kind == textValue || v.kind == scopeValue
	})
	return r.members(objects, name, at, nil)
}

// readProperty reads a key and a value that may be one of a client's properties.
func (r *reader) readProperty(s *source, key, argument *syntax.Expr) {
	rows := r.table.bySetting[key.Text]
	if key.Kind == syntax.Member && rows == nil && key.Of.Kind == syntax.Name {
		rows = r.table.bySetting[key.Of.Text+"."+key.Text]
	}
	for _, row := range rows {
		if row.appliesIn(s) && (key.Kind == syntax.String || strings.ToUpper(key.Text) == key.Text) {
			r.steps = 0
			r.record(row, key, r.evaluate(argument, nil))
		}
	}
}

func (r *reader) readFieldAssignment(s *source, write syntax.Item) {
	for _, row := range r.table.byField[write.Key.Text] {
		if !row.appliesIn(s) {
			continue
		}
		description := r.describe(write.Key.Of)
		isOfType := slices.ContainsFunc(strings.Fields(strings.ToLower(row.Calls)), func(name string) bool {
			return slices.Contains(strings.Fields(description), name)
		})
		if isOfType && (row.On == "" || few.ContainsAny(description, row.on...)) {
			r.steps = 0
			r.record(row, write.Key, r.evaluate(write.Value, nil))
		}
	}
}

var (
	readsPartitions  = wordSet("assign Assign seek Seek")
	writesPartitions = wordSet("Produce ProduceAsync")
)

// meaningAt tells what a partition is for from the call around it, and what Micronaut's @Topic does from its class.
func meaningAt(row *row, call *syntax.Expr) library.Meaning {
	for outer := call.Parent; outer != nil && row.Means == library.Uses; outer = outer.Parent {
		if outer.Kind == syntax.Call && readsPartitions[outer.Text] {
			return library.Reads
		}
		if outer.Kind == syntax.Call && writesPartitions[outer.Text] {
			return library.Writes
		}
	}
	class := call.Scope.Class()
	if row.Means != library.Uses || call.Annotates == nil || class == nil || class.Declaration == nil {
		return row.Means
	}
	for _, annotation := range class.Declaration.Annotations {
		switch annotation.Text {
		case "KafkaListener":
			return library.Reads
		case "KafkaClient":
			return library.Writes
		}
	}
	return row.Means
}

var meaningOfExtractor = map[format.As]library.Meaning{
	format.AsDeclared: library.Declares, format.AsRead: library.Reads, format.AsWrite: library.Writes, format.AsGroup: library.Group,
}

// readExtractors applies the config's own rows.
func (r *reader) readExtractors(s *source) {
	for i := range r.unit.Options.Extractors {
		extractor := &r.unit.Options.Extractors[i]
		if extractor.Call == "" || !extractor.Covers(s.Path) || r.isOnlyExtracted(s) && extractor.As != format.AsDeclared {
			continue
		}
		receiver, name := cutLast(strings.ReplaceAll(extractor.Call, "::", "."))
		_, receiver = cutLast(strings.ToLower(receiver))
		for _, call := range s.calls(name) {
			if call.Positional(extractor.Argument) == nil ||
				receiver != "" && !slices.Contains(strings.Fields(r.describe(call.Of)), receiver) {
				continue
			}
			extractor.NoteMatch(r.unit.Inventory)
			own := &row{Row: library.Row{Position: extractor.Argument, Means: meaningOfExtractor[extractor.As]}}
			r.steps = 0
			r.record(own, call, changed(r.texts(r.argumentOf(own, call)), func(v *value) {
				if extractor.Name != "" {
					v.Text = strings.ReplaceAll(extractor.Name, format.ValueField, shown(*v))
					v.kind = textOrPartial(v.Value).kind
				}
			}))
		}
	}
}
