package kustomize

import (
	"path"
	"slices"
	"strings"
	"sync"

	"sigs.k8s.io/kustomize/api/types"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/support/few"
)

// A document is a file that a kustomization is made of.
type document struct {
	format.Place
	file *inventory.File
	// roots returns nil if the file is not valid YAML.
	roots func() []*tree.Node
}

func newDocument(place format.Place, file *inventory.File) *document {
	return &document{place, file, sync.OnceValue(func() []*tree.Node { return parse(file) })}
}

func parse(file *inventory.File) []*tree.Node {
	roots, err := tree.ParseYAML(file)
	if err != nil {
		return nil
	}
	return append([]*tree.Node{}, slices.DeleteFunc(roots, func(root *tree.Node) bool { return root.Is(tree.Null) })...)
}

func (d *document) mentionsKafka() bool {
	text := d.file.Text
	return format.SaysKafka(text) || format.MayHaveKafkaCommand(text) ||
		few.ContainsAny(text, "redpanda", "confluent", "bootstrap.servers", "BOOTSTRAP_SERVERS")
}

// A kustomization is one kustomization file, with the files that it names.
type kustomization struct {
	*document
	root *tree.Node
	// fields is nil if Kustomize refuses the file.
	fields *types.Kustomization
	// parts are its resources, bases and components that can be read.
	parts []part
	// inputs are its other files, by the path that it writes.
	inputs map[string]*document
	opened []*document
	// gaps are what it names and is not read.
	gaps []inventory.Unchecked
	// included is set if another kustomization has it as a part.
	included, loading bool
}

// A part is a file or a folder.
type part struct {
	file        *document
	folder      *kustomization
	isComponent bool
}

func (k *kustomization) isComponent() bool { return k.root.String("kind") == types.ComponentKind }

// passiveFields change nothing that a reader looks at.
var passiveFields = []string{
	"apiVersion", "kind", "metadata", "resources", "bases", "components", "images", "replicas", "secretGenerator", "generatorOptions",
	"helmCharts", "helmGlobals", "generators", "validators", "buildMetadata", "sortOptions", "crds", "openapi",
}

func (k *kustomization) changesResources() bool {
	return k.root == nil || slices.ContainsFunc(k.root.Entries(), func(p tree.Pair) bool {
		return !slices.Contains(passiveFields, p.Key.Text)
	})
}

// loader opens each file once, for all overlays. Its maps are by the path that findings use.
type loader struct {
	given     map[string]*inventory.File
	documents map[string]*document
	folders   map[string]*kustomization
	depth     int
}

func newLoader(sources []*format.Source) *loader {
	l := &loader{given: map[string]*inventory.File{}, documents: map[string]*document{}, folders: map[string]*kustomization{}}
	for _, source := range sources {
		if source.File != nil {
			l.given[path.Clean(source.Path)] = source.File
		}
	}
	return l
}

// open returns nil for what is no readable file.
func (l *loader) open(place format.Place) *document {
	d, known := l.documents[place.Path]
	if known {
		return d
	}
	file := l.given[place.Path]
	if file == nil {
		file, _ = place.Open()
	}
	if file != nil {
		d = newDocument(place, file)
	}
	l.documents[place.Path] = d
	return d
}

// kustomizationIn returns nil for a folder that has none.
func (l *loader) kustomizationIn(folder format.Place) *kustomization {
	k, known := l.folders[folder.Path]
	if known || len(l.folders) >= maxFolders {
		return k
	}
	for _, name := range fileNames {
		if d := l.open(folder.Join(name)); d != nil {
			k = &kustomization{document: d, inputs: map[string]*document{}, opened: []*document{d}}
			l.folders[folder.Path] = k
			l.load(k)
			break
		}
	}
	return k
}

func (l *loader) load(k *kustomization) {
	if len(k.roots()) == 0 {
		return
	}
	k.root = k.roots()[0]
	fields := &types.Kustomization{}
	if fields.Unmarshal([]byte(k.file.Text)) == nil {
		fields.FixKustomization()
		k.fields = fields
	}
	k.loading = true
	l.depth++
	for _, key := range []string{"resources", "bases", "components"} {
		for _, entry := range k.root.Get(key).Items() {
			l.addPart(k, entry.Value, key == "components")
		}
	}
	l.depth--
	k.loading = false
	for _, entry := range inputPaths(k.root) {
		l.addInput(k, entry)
	}
	for _, entry := range slices.Concat(k.root.Get("generators").Items(), k.root.Get("transformers").Items()) {
		if d := k.inputs[entry.Text]; d == nil || !isHarmlessTransformer(d) {
			firstLine, _, _ := strings.Cut(entry.Text, "\n")
			k.skip(entry.WithText(firstLine), "Kustomize plug-ins are not run")
		}
	}
	for _, chart := range k.root.Get("helmCharts").Items() {
		if name := chart.Scalar("name"); name.IsSet() {
			k.skip(name, "a Helm chart in a kustomization is not rendered")
		}
	}
}

func (l *loader) addPart(k *kustomization, entry inventory.Value, isComponent bool) {
	if !isRelative(entry.Text) {
		k.skipAbsent(entry)
		return
	}
	place := k.Beside(entry.Text)
	if d := l.open(place); d != nil {
		k.parts = append(k.parts, part{file: d})
		k.opened = append(k.opened, d)
		return
	}
	if l.depth > maxDepth {
		k.skip(entry, overLimit(maxDepth, "levels of kustomizations"))
		return
	}
	switch folder := l.kustomizationIn(place); {
	case folder == nil:
		k.skipAbsent(entry)
	case folder.loading:
		k.skip(entry, "this kustomization includes itself")
	default:
		folder.included = true
		k.parts = append(k.parts, part{folder: folder, isComponent: isComponent})
	}
}

// inputPaths returns the paths of the files that change or generate resources.
func inputPaths(root *tree.Node) (paths []inventory.Value) {
	lists := []*tree.Node{root.Get("patchesStrategicMerge"), root.Get("configurations"), root.Get("transformers")}
	for _, generator := range root.Get("configMapGenerator").Items() {
		lists = append(lists, generator.Get("envs"))
		paths = append(paths, generator.Scalar("env"))
	}
	for _, list := range lists {
		for _, entry := range list.Items() {
			paths = append(paths, entry.Scalar())
		}
	}
	for _, key := range []string{"patches", "patchesJson6902", "replacements"} {
		for _, entry := range root.Get(key).Items() {
			paths = append(paths, entry.Scalar("path"))
		}
	}
	return slices.DeleteFunc(paths, func(path inventory.Value) bool { return path.Text == "" || isInline(path.Text) })
}

func isInline(entry string) bool {
	return strings.Contains(entry, "\n") || strings.HasPrefix(entry, "{")
}

func (l *loader) addInput(k *kustomization, entry inventory.Value) {
	var d *document
	if isRelative(entry.Text) {
		d = l.open(k.Beside(entry.Text))
	}
	if d == nil {
		k.skipAbsent(entry)
		return
	}
	k.inputs[entry.Text] = d
	k.opened = append(k.opened, d)
}

func isRelative(entry string) bool { return entry != "" && !path.IsAbs(entry) && !isRemote(entry) }

func isRemote(entry string) bool {
	return strings.Contains(entry, "://") || strings.Contains(entry, "?") || strings.HasPrefix(entry, "git@") ||
		strings.HasPrefix(entry, "github.com")
}

func (k *kustomization) skipAbsent(entry inventory.Value) {
	if isRemote(entry.Text) {
		k.skip(entry, "it is remote, and nothing is fetched")
	} else {
		k.skip(entry, "it is missing, unreadable, or outside the folder being checked")
	}
}

func (k *kustomization) skip(entry inventory.Value, reason string) {
	if !slices.ContainsFunc(k.gaps, func(gap inventory.Unchecked) bool { return gap.Span == entry.Span }) && len(k.gaps) < maxResources {
		k.gaps = append(k.gaps, inventory.Unchecked{Value: entry, Reason: reason})
	}
}
