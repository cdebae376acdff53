package shell

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// setVariables gives the evaluator the environment of a container or a job.
func (w *walker) setVariables(e *evaluator, owner *tree.Node) {
	set := func(name string, value inventory.Value) {
		if e.spend(len(value.Text) + 1) {
			e.set(name, plain(w.interpolate(e, value)))
		}
	}
	for _, name := range scalars(owner.Get("env_file")) {
		for key, value := range e.environmentFile(textOf(name)) {
			e.set(key, plain(value))
		}
	}
	for _, source := range owner.Get("envFrom").Items() {
		for _, setting := range w.configMap(e, source.String("configMapRef", "name")).Settings() {
			set(source.String("prefix")+setting.Key.Text, setting.Value)
		}
	}
	for _, key := range []string{"environment", "env", "variables"} {
		for _, setting := range owner.Get(key).Variables() {
			set(setting.Key.Text, setting.Value)
		}
	}
	for _, item := range owner.Get("env").Items() {
		name, reference := item.Scalar("name"), item.Get("valueFrom", "configMapKeyRef")
		if value := w.configMap(e, reference.String("name")).Scalar(reference.String("key")); value.IsSet() {
			set(name.Text, value)
		} else if item.Get("valueFrom") != nil && name.IsSet() {
			e.set(name.Text, plain(made("$"+name.Text, name.Span).marked(unknown)))
		}
	}
}

// configMap returns the data of a ConfigMap of the same file.
func (w *walker) configMap(e *evaluator, name string) *tree.Node {
	if name == "" || !e.spend(len(w.in.Documents)) {
		return nil
	}
	for _, document := range w.in.Documents {
		if document.String("kind") == "ConfigMap" && document.String("metadata", "name") == name {
			return document.Get("data")
		}
	}
	return nil
}

// environmentFile reads lines of the form NAME=value.
func (e *evaluator) environmentFile(name text) map[string]text {
	variables := map[string]text{}
	for _, line := range withoutComments(e.contentOf(name).text).split("\n") {
		key, value, _ := line.withoutMark(data).cut("=")
		if at := strings.Index(value.masked(), " #"); at >= 0 {
			value = value[:at]
		}
		variables[strings.TrimPrefix(key.trim(blanks).String(), "export ")] = value.trim(blanks).trim(`"'`)
	}
	return variables
}

// interpolate does what Compose or Kubernetes does to a value before any shell sees it.
func (w *walker) interpolate(e *evaluator, value inventory.Value) text {
	t := textOf(value)
	if w.isCompose {
		return w.composeValue(e, t, 0)
	}
	return e.substitute(t, "(", func(reference, name text) text {
		if known, isSet := e.lookUp(name.String()); isSet && len(reference) > len(name)+1 && !inventory.IsSecretKey(name.String()) {
			return known.elements[0]
		}
		return reference
	})
}

func (w *walker) composeValue(e *evaluator, t text, depth int) text {
	return e.substitute(t, "{", func(reference, inner text) text {
		length := inner.wordLength()
		if length == 0 {
			return reference
		}
		if name := inner[:length].String(); inventory.IsSecretKey(name) {
			return secretReference(name, reference)
		}
		if w.projectVariables == nil {
			w.projectVariables = e.environmentFile(made(".env", e.at))
		}
		value, isSet := w.projectVariables[inner[:length].String()]
		operator := inner[length:].trim(":")
		switch {
		case len(value) > 0 && (len(operator) == 0 || !operator[0].isOneOf("+")):
			return value
		case len(operator) > 0 && operator[0].isOneOf("-") && depth < maxDepth:
			return w.composeValue(e, operator[1:], depth+1)
		case isSet && len(operator) == 0:
			return nil
		}
		return reference.marked(unknown | unset)
	})
}

// substitute replaces $$ by $, and $name or a reference in one of some brackets by what resolve returns.
func (e *evaluator) substitute(t text, brackets string, resolve func(reference, inner text) text) (out text) {
	for len(t) > 0 {
		before, rest, found := t.cut("$")
		out = append(out, before...)
		if !found {
			break
		}
		t = t[len(before):]
		length := 1 + rest.wordLength()
		var replacement text
		switch {
		case len(rest) > 0 && rest[0].isOneOf("$"):
			length = 2
			replacement = text{rest[0].spelledFrom(t[0])}
		case len(rest) > 0 && rest[0].isOneOf(brackets):
			length = 1 + e.bracketLength(rest)
			replacement = t[:1]
			if length > 1 {
				replacement = resolve(t[:length], t[2:length-1])
			}
		default:
			replacement = resolve(t[:length], t[1:length])
		}
		if !e.spend(len(replacement) + length) {
			return nil
		}
		out = append(out, replacement...)
		t = t[length:]
	}
	return out
}

// bracketLength measures text from its opening bracket to the matching one, or returns 0.
func (e *evaluator) bracketLength(t text) int {
	opening, closing, depth := t[:1].String(), ")", 0
	if opening == "{" {
		closing = "}"
	}
	end := slices.IndexFunc(t, func(c char) bool {
		if c.isOneOf(opening) {
			depth++
		} else if c.isOneOf(closing) {
			depth--
		}
		return depth == 0
	})
	if end < 0 {
		e.spend(len(t))
	}
	return end + 1
}
