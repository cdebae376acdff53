package helm

import (
	"cmp"
	"crypto/sha256"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

// readOnce hands an output to the other readers, unless an earlier environment had the same.
func (r *release) readOnce(c *chart, t *templateFile, out *output) *inventory.Inventory {
	encoded := append([]byte(t.Path), out.text...)
	for _, p := range out.pieces {
		if p.at.File != nil && p.at.File.Path != t.Path {
			encoded = appendPlace(encoded, p.at)
		}
		r.printed.add(p.at)
	}
	key := sha256.Sum256(encoded)
	found, known := r.read[key]
	if !known {
		r.steps += len(out.text) / bytesPerStep
		found = r.readOutput(c, t, out)
		r.read[key] = found
	}
	return found
}

// readOutput reads the documents one at a time if they cannot be read together.
func (r *release) readOutput(c *chart, t *templateFile, out *output) *inventory.Inventory {
	whole := placed(t.source).Span
	start := cmp.Or(c.packedAt, whole.File.Span(0, 0))
	host := t.Place
	if c.packedAt.File != nil {
		host = format.Place{Path: c.packedAt.File.Path}
	}
	locate := func(at inventory.Range) inventory.Span {
		for _, p := range out.slice(at.Start, min(at.End, at.Start+maxContext)) {
			r.located.add(p.at)
		}
		return cmp.Or(out.locate(at), start)
	}
	read := func(part inventory.Range) (*inventory.Inventory, error) {
		return r.ReadEmbedded(format.Embedded{
			Name: "rendered.yaml", Text: out.text[part.Start:part.End], Host: host,
			Locate: func(at inventory.Range) inventory.Span {
				return locate(inventory.Range{Start: part.Start + at.Start, End: part.Start + at.End})
			},
		})
	}
	all := &inventory.Inventory{}
	together, err := read(inventory.Range{End: len(out.text)})
	if err == nil && together != nil {
		all = together
	}
	for _, part := range out.documents() {
		text := out.text[part.Start:part.End]
		if err != nil {
			found, partErr := read(part)
			if partErr == nil && found != nil {
				all.Merge(found)
			}
			if kind := topicKind().FindStringSubmatchIndex(text); partErr != nil && kind != nil {
				at := locate(inventory.Range{Start: part.Start + kind[2], End: part.Start + kind[3]})
				all.SkipDeclared(inventory.Value{Text: text[kind[2]:kind[3]], Span: at}, "its template does not render to valid YAML")
			}
		}
		if !strings.HasPrefix(text, "$(") && !strings.Contains(text, "\n$(") {
			continue
		}
		// A whole resource may come from a template that is missing.
		if lone := loneMarker().FindStringSubmatchIndex(text); lone != nil && strings.Contains(text[lone[2]:lone[3]], "opic") {
			at := locate(inventory.Range{Start: part.Start + lone[2], End: part.Start + lone[3]})
			all.SkipDeclared(inventory.Value{Text: text[lone[2]:lone[3]], Span: at}, "it contains a placeholder with no known value")
		}
	}
	soften(all)
	explain(all, out)
	if len(all.Names)+len(all.Unchecked)+len(all.Connectors) > 0 {
		all.Files = append(all.Files, start.File)
		for _, p := range out.pieces {
			r.consumed[p.at.File] = true
		}
	}
	return all
}

var (
	topicKind  = lazy.Regexp(`(?m)^kind: *["']?(\w*Topic|Kafka(?:Connect|MirrorMaker)\w*)`)
	loneMarker = lazy.Regexp(`(?m)^(\$\([\w.-]+\))`)
	marker     = lazy.Regexp(`\$\([\w.-]+\)`)
)

// soften leaves unchecked what is probably missing only because a value is given when the chart is installed.
func soften(inv *inventory.Inventory) {
	for _, broken := range inv.Unreadable {
		inv.SkipDeclared(inventory.Value{Text: broken.At.File.Path, Span: broken.At}, "once it is rendered, "+broken.Reason)
	}
	inv.Unreadable = nil
	inv.Names = slices.DeleteFunc(inv.Names, func(name inventory.Name) bool {
		if name.Text == "" && name.Role == inventory.Declared {
			inv.SkipName(name, unsetReason)
		}
		return name.Text == ""
	})
}

// explain gives each unchecked value the reason why its text is unknown.
func explain(inv *inventory.Inventory, out *output) {
	reasons := out.reasons()
	for i := range inv.Unchecked {
		unchecked := &inv.Unchecked[i]
		unchecked.Reason = cmp.Or(reasons[marker().FindString(unchecked.Text)], unchecked.Reason)
	}
}

// readFailed reads the literal names of a template that cannot be run.
func (r *release) readFailed(c *chart, t *templateFile, problem string) *inventory.Inventory {
	if found, known := r.failed[t]; known {
		return found
	}
	found := &inventory.Inventory{}
	if len(t.source.text) <= maxTemplateBytes {
		found.Merge(r.readOnce(c, t, outline(t.source, problem)).Clone())
	}
	if len(found.Unchecked) == 0 && (mentionsKafka(t.source.text) || t.parsed() != nil) {
		file := placed(t.source).File
		skipFile(found, file, problem)
	}
	r.failed[t] = found
	return found
}

// readSwitchedOff returns the literal names in the parts of a template that no environment renders.
func (r *release) readSwitchedOff(c *chart, t *templateFile, wasPrinted func(inventory.Span) bool) []inventory.Name {
	if len(t.source.text) > maxTemplateBytes || !mentionsKafka(t.source.text) {
		return nil
	}
	out := outline(t.source, "")
	isNew := func(p piece) bool {
		text := strings.TrimSpace(p.text)
		start := strings.Index(p.text, text)
		return p.doubt == nil && text != "" && !wasPrinted(p.slice(start, start+1).at)
	}
	if !slices.ContainsFunc(out.pieces, isNew) {
		return nil
	}
	return slices.DeleteFunc(r.readOutput(c, t, out).Names, func(name inventory.Name) bool {
		return name.Raw() != name.Text || wasPrinted(name.Span)
	})
}
