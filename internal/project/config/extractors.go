package config

import (
	"errors"
	"fmt"
	"regexp"
	"regexp/syntax"
	"strconv"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/lazy"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

func extractorsShape(paths shape) shape {
	fileName := text("file-name", "Set to true to take each file's name, without its last extension.")
	fileName.types = []string{"boolean"}
	return listOf("extractors", "Where your own formats have names. Each entry has one of file-name, key, regex and call.", record(
		paths.called("paths", paths.about+" Only an entry with call may leave them out."),
		fileName,
		text("key", "A path into YAML, JSON or TOML, as in events.publishes[*].id. Keys are joined by dots. "+
			"[0] is one item, [*] is every item, and * is every key. Put a key that contains a dot in double quotes. "+
			"If the path ends at a list, each item is a name."),
		text("regex", "An RE2 regex. The first group of each match is the name. ^ and $ match at each line."),
		text("call", "The name of a function or method in source code."),
		number("argument", "The call's argument that is the name, counted from 1. The default is 1."),
		text("name", "A template for the name, in which "+format.ValueField+" is the text that was found."),
		text("as", "What the names are. The default is used.",
			string(format.AsDeclared), string(format.AsRead), string(format.AsWrite), string(format.AsGroup), string(format.AsUsed)),
	))
}

var (
	functionName = lazy.Regexp(`^[\pL_$][\pL\d_$]*((\.|::)[\pL_$][\pL\d_$]*)*$`)
	keyStep      = lazy.Regexp(`^(?:\[(\*|\d{1,9})\]|\.(?:"([^"]*)"|([^.\[\]"]+)))`)
)

func (p *parser) extractor(item *tree.Node) format.Extractor {
	settings := p.Config
	globs := p.paths(item)
	e := format.Extractor{Index: len(p.Extractors), At: item.Span, As: format.AsUsed}
	e.Covers = func(path string) bool { return len(globs) == 0 || settings.Covers(globs, path) }
	if as := item.String("as"); as != "" {
		e.As = format.As(as)
	}
	if name := item.Scalar("name"); name.IsSet() {
		e.Name = name.Text
		p.refuse(name.Span, checkNameTemplate(name.Text))
	}
	sources := 0
	for _, entry := range item.Entries() {
		value := entry.Value.Value
		var err error
		switch entry.Key.Text {
		case "file-name":
			e.FileName = value.Text == "true"
			if !e.FileName {
				err = errors.New("file-name must be true, or be left out")
			}
		case "key":
			e.Key, err = parseKeyPath(value.Text)
		case "regex":
			e.Regex, err = compileExtractorRegex(value.Text)
		case "call":
			e.Call = value.Text
			if !functionName().MatchString(e.Call) {
				err = fmt.Errorf("call must be the name of a function, such as Emit, not %s", glyph.Quote(e.Call))
			}
		default:
			continue
		}
		p.refuse(value.Span, err)
		sources++
	}
	switch {
	case sources != 1:
		p.refuse(item.Span, errors.New("an extractor needs exactly one of file-name, key, regex and call"))
	case e.Call == "" && len(globs) == 0:
		p.refuse(item.Span, errors.New("an extractor with file-name, key or regex needs paths"))
	}
	e.Argument = p.argument(item.Scalar("argument"), e.Call != "")
	return e
}

func (p *parser) argument(written inventory.Value, isCall bool) int {
	if !written.IsSet() {
		return 1
	}
	position, _ := strconv.Atoi(written.Text) // The schema has checked the value.
	if !isCall {
		p.refuse(written.Span, errors.New("argument is only for an extractor with call"))
	} else if position < 1 {
		p.refuse(written.Span, errors.New("arguments are counted from 1"))
	}
	return position
}

func checkNameTemplate(template string) error {
	if !strings.Contains(template, format.ValueField) || strings.ContainsAny(strings.ReplaceAll(template, format.ValueField, ""), "{}") {
		return errors.New("name must contain " + format.ValueField + ", and no other field")
	}
	return nil
}

func compileExtractorRegex(pattern string) (*regexp.Regexp, error) {
	compiled, err := regexp.Compile("(?m)" + pattern)
	if invalid, ok := errors.AsType[*syntax.Error](err); ok {
		return nil, fmt.Errorf("the regex is not valid in RE2: %s", invalid.Code)
	}
	if err == nil && compiled.NumSubexp() == 0 {
		return nil, errors.New("the regex needs a group in parentheses around the name")
	}
	return compiled, err
}

func parseKeyPath(path string) ([]format.KeyStep, error) {
	rest := path
	if !strings.HasPrefix(rest, "[") {
		rest = "." + rest
	}
	var steps []format.KeyStep
	for rest != "" {
		found := keyStep().FindStringSubmatch(rest)
		if found == nil {
			return nil, fmt.Errorf("%s is not a valid key path; write one such as events.publishes[*].id", glyph.Quote(path))
		}
		step := format.KeyStep{Key: found[2] + found[3], IsIndex: found[1] != "", Every: found[1] == "*" || found[3] == "*"}
		step.Index, _ = strconv.Atoi(found[1]) // It stays 0 for other steps.
		steps = append(steps, step)
		rest = rest[len(found[0]):]
	}
	return steps, nil
}
