package helm

import (
	"cmp"
	"crypto/sha256"
	"encoding/binary"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
)

const defaultValuesFile = "values.yaml"

// isOtherValuesFile reports whether a file's name is like values-prod.yaml.
func isOtherValuesFile(name string) bool {
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	return (extension == ".yaml" || extension == ".yml") && (strings.HasPrefix(stem, "values-") || strings.HasPrefix(stem, "values.")) &&
		stem != "values.schema"
}

func (c *chart) otherValuesFiles() []string {
	var names []string
	entries, _ := fs.ReadDir(c.Tree, c.Entry)
	for _, entry := range entries {
		if isOtherValuesFile(entry.Name()) && !c.loader.isLeftOut(c, entry.Name()) {
			names = append(names, entry.Name())
		}
	}
	return names
}

// An instance is a chart as one release uses it, with its final values. Its chart is nil if it is remote.
type instance struct {
	*dependency
	values   dict
	children []*instance
	// files is what its templates have as .Files.
	files fileSet
	// sharedContext is the part of "$" that all of its templates have.
	sharedContext dict
	// isWanted is false for a subchart that has nothing to do with Kafka.
	isWanted bool
	// digest stands for the values of a wanted subchart, and for their places.
	digest [sha256.Size]byte
}

// valuesIn returns a new copy of a values file, as templates may change it.
func (r *release) valuesIn(file format.Place, packedAt inventory.Span) dict {
	root, err := r.parse(file)
	if err != nil && packedAt.File == nil {
		r.brokenValues = r.open(file)
	}
	r.limit = r.steps + maxTemplateSteps
	if r.values[file.Path] == nil {
		r.values[file.Path] = r.convertValues(root, packedAt)
	}
	return r.deepCopy(r.values[file.Path]).(dict)
}

func (r *release) convertValues(root *tree.Node, packedAt inventory.Span) dict {
	values, _ := r.fromNode(root, false, func(v inventory.Value, isItem bool) *scalar {
		if packedAt.File != nil {
			return writtenText(inventory.Value{Text: v.Text, Span: packedAt})
		}
		return textInFile(v, isItem)
	}).(dict)
	if values == nil {
		return dict{}
	}
	hideSecrets(values, "")
	return values
}

// overlay puts values over others. A null stays until dropNulls, so that it can remove a subchart's default.
func (b *budget) overlay(base, over dict) {
	b.enter()
	defer b.leave()
	for key, other := range over {
		own, ownIsDict := base[key].value.(dict)
		more, otherIsDict := other.value.(dict)
		if ownIsDict && otherIsDict {
			b.overlay(own, more)
		} else {
			base[key] = entry{other.key, b.deepCopy(other.value)}
		}
	}
}

func dropNulls(values dict) {
	maps.DeleteFunc(values, func(_ string, e entry) bool { return e.value == nil })
	for _, e := range values {
		if inner, ok := e.value.(dict); ok {
			dropNulls(inner)
		}
	}
}

// instantiate works out the values of a chart and of its subcharts. Its parents are passed to end a ring of charts.
func (r *release) instantiate(d *dependency, given dict, parents []*chart) *instance {
	r.spend(subchartSteps)
	c := d.chart
	in := &instance{dependency: d, values: dict{}}
	if c != nil {
		in.values = r.valuesIn(c.Join(defaultValuesFile), c.packedAt)
		in.files = fileSet{c, sync.OnceValue(func() []string { return c.list(".", "templates", "charts", ".git") })}
	}
	r.overlay(in.values, given)
	if c == nil {
		return in
	}
	parents = append(slices.Clip(parents), c)
	for _, sub := range c.dependencies {
		if slices.Contains(parents, sub.chart) {
			continue
		}
		own, _ := in.values.get(sub.name).(dict)
		passed := dict{}
		r.overlay(passed, own)
		globals, _ := in.values.get("global").(dict)
		r.overlay(passed, dictOf(map[string]value{"global": r.deepCopy(globals)}))
		child := r.instantiate(sub, passed, parents)
		in.values.set(sub.name, child.values)
		in.children = append(in.children, child)
	}
	return in
}

// dropDisabled removes the subcharts that are switched off, and imports values from the others.
func (r *release) dropDisabled(in, top *instance) {
	in.children = slices.DeleteFunc(in.children, func(child *instance) bool { return !child.isEnabled(in, top) })
	for _, child := range in.children {
		r.dropDisabled(child, top)
		r.importValues(in, child)
	}
}

// selectWanted marks the charts that may have names. It runs before any template can make the values contain themselves.
func (in *instance) selectWanted(libraries []*chart) {
	for _, child := range in.children {
		child.isWanted = child.chart != nil && (child.chart.mayHaveNames(libraries) || valuesMentionKafka(child.values))
		if child.isWanted {
			child.digest = sha256.Sum256(appendValue(nil, child.values))
		}
		child.selectWanted(libraries)
	}
}

func appendPlace(encoded []byte, at inventory.Span) []byte {
	return binary.AppendVarint(append(encoded, at.File.Path...), int64(at.Start))
}

func appendValue(encoded []byte, v value) []byte {
	switch v := v.(type) {
	case *scalar:
		if at := placed(v); at.IsSet() {
			encoded = appendPlace(encoded, at.Span)
		}
		encoded = append(encoded, v.text...)
	case list:
		for _, item := range v {
			encoded = appendValue(append(encoded, '['), item)
		}
	case dict:
		for _, e := range v.sorted() {
			encoded = appendValue(appendValue(append(encoded, '{'), e.key), e.value)
		}
	}
	return append(encoded, 0)
}

// importValues copies what import-values names from a subchart to its parent, whose own values win.
func (r *release) importValues(parent, child *instance) {
	for _, item := range child.entry.Get("import-values").Items() {
		from := cmp.Or(item.String("child"), "exports."+item.Text)
		imported, _ := child.values.get(strings.Split(from, ".")...).(dict)
		if to := strings.Trim(item.String("parent"), "."); to != "" {
			for _, key := range slices.Backward(strings.Split(to, ".")) {
				imported = dictOf(map[string]value{key: imported})
			}
		}
		r.merge(parent.values, r.deepCopy(imported).(dict), false)
	}
}

// isEnabled applies the condition and the tags of a subchart. Tags are set at the top of the release.
func (in *instance) isEnabled(parent, top *instance) bool {
	for condition := range strings.SplitSeq(in.entry.String("condition"), ",") {
		if enabled, isSet := booleanAt(parent.values, strings.Split(strings.TrimSpace(condition), ".")...); isSet {
			return enabled
		}
	}
	anyIsSet := false
	for _, tag := range in.entry.Get("tags").Items() {
		enabled, isSet := booleanAt(top.values, "tags", tag.Text)
		if enabled {
			return true
		}
		anyIsSet = anyIsSet || isSet
	}
	return !anyIsSet
}

func booleanAt(values dict, keys ...string) (result, isSet bool) {
	if s, ok := values.get(keys...).(*scalar); ok {
		result, isSet = s.native.(bool)
	}
	return result, isSet
}

// valuesMentionKafka leaves out the globals, which every subchart is given.
func valuesMentionKafka(v value) bool {
	switch v := v.(type) {
	case *scalar:
		return mentionsKafka(v.text)
	case list:
		return slices.ContainsFunc(v, valuesMentionKafka)
	case dict:
		for key, e := range v {
			if key != "global" && (mentionsKafka(key) || valuesMentionKafka(e.value)) {
				return true
			}
		}
	}
	return false
}
