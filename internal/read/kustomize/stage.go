package kustomize

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/filesys"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// originField is added to each resource, to say after the build which one it was.
const originField = "topicvetOrigin"

// A stage is the copy of an overlay that the library sees.
type stage struct {
	files   filesys.FileSystem
	lenient bool
	origins []origin
	// changes are the texts that patches and generators write, in the order in which they apply.
	changes []written
	// affixes are the prefixes and suffixes of names.
	affixes []inventory.Value
	// consumed are the kustomizations and the files of their resources.
	consumed, patchFiles []*document
	configMaps           map[string]bool
	count, bytes         int
	// copies are what replacements write, in order. movingPatches counts the JSON patches that copy or move.
	copies                                  []fieldCopy
	copiedBytes, largestFile, movingPatches int
	// spreadBytes is what is written into many resources. firstReached is the first origin of the current kustomization.
	spreadBytes  int64
	firstReached int
	largestByKey map[string]int
	// failure says why the overlay cannot be built.
	failure string
}

// An origin is a resource as it is written.
type origin struct {
	in   *document
	root *tree.Node
}

func newStage(lenient bool) *stage {
	return &stage{files: filesys.MakeFsInMemory(), lenient: lenient, configMaps: map[string]bool{}, largestByKey: map[string]int{}}
}

func (s *stage) fail(reason string) { s.failure = cmp.Or(s.failure, reason) }

// newName returns a name for a file or a folder, and counts it against the limit.
func (s *stage) newName() string {
	s.count++
	if s.count > maxResources {
		s.fail(overLimit(maxResources, "resources and patches"))
	}
	return "n" + strconv.Itoa(s.count)
}

// addFile returns the path by which a kustomization names the new file.
func (s *stage) addFile(text string) string {
	name := s.newName()
	s.write(name, text)
	return "../" + name
}

func (s *stage) addYAML(roots ...*tree.Node) string {
	if s.failure != "" {
		return ""
	}
	rendering := tree.Render(roots...)
	if rendering == nil {
		s.fail(overLimit(maxBytes>>20, "MiB"))
		return ""
	}
	for _, root := range roots {
		s.noteSizes(root)
	}
	return s.addFile(rendering.Text())
}

func (s *stage) write(name, text string) {
	s.bytes += len(text)
	s.largestFile = max(s.largestFile, len(text))
	if s.bytes > maxBytes {
		s.fail(overLimit(maxBytes>>20, "MiB"))
	}
	if s.failure == "" && s.files.WriteFile("/"+name, []byte(text)) != nil {
		s.fail(refused)
	}
}

// addKustomization returns the name of the new folder. The copy starts empty and is given
// only fields that name no file, or whose paths are replaced by those of the stage.
func (s *stage) addKustomization(k *kustomization) string {
	folder := s.newName()
	if k.fields == nil {
		s.fail(refused)
	}
	if s.failure != "" {
		return folder
	}
	if !k.isComponent() { // A component changes the resources of its user.
		outer := s.firstReached
		s.firstReached = len(s.origins)
		defer func() { s.firstReached = outer }()
	}
	own := k.fields
	staged := types.Kustomization{
		TypeMeta: own.TypeMeta, MetaData: &types.ObjectMeta{Name: folder},
		NamePrefix: own.NamePrefix, NameSuffix: own.NameSuffix, Namespace: own.Namespace,
		Labels: slices.Clone(own.Labels), CommonAnnotations: own.CommonAnnotations,
		GeneratorOptions: &types.GeneratorOptions{DisableNameSuffixHash: true},
	}
	// Old fields become new ones, as the library prints a warning for each.
	if labels := own.CommonLabels; len(labels) > 0 { //nolint:staticcheck // Users still write it.
		staged.Labels = append(staged.Labels, types.Label{Pairs: labels, IncludeSelectors: true})
	}
	s.consumed = append(s.consumed, k.document)
	s.affixes = append(s.affixes, k.root.Scalar("namePrefix"), k.root.Scalar("nameSuffix"))
	for _, part := range k.parts {
		switch {
		case part.file != nil:
			staged.Resources = append(staged.Resources, s.addResources(part.file)...)
		case part.isComponent:
			staged.Components = append(staged.Components, "../"+s.addKustomization(part.folder))
		default:
			staged.Resources = append(staged.Resources, "../"+s.addKustomization(part.folder))
		}
	}
	s.spreadCommonFields(&staged)
	staged.ConfigMapGenerator = s.addGenerators(k)
	staged.Patches = s.addPatches(k)
	staged.Replacements = s.addReplacements(k)
	for _, path := range own.Configurations {
		if d := k.inputs[path]; d != nil {
			staged.Configurations = append(staged.Configurations, s.addDocument(d))
		}
	}
	for _, path := range own.Transformers {
		if d := k.inputs[path]; d != nil && isHarmlessTransformer(d) {
			before := s.bytes
			staged.Transformers = append(staged.Transformers, s.addDocument(d))
			s.spread(s.bytes-before, len(s.reached()))
		}
	}
	for _, field := range []string{"namespace", "commonLabels", "labels", "commonAnnotations"} {
		s.changes = appendWritten(s.changes, k.root.Get(field), written{key: field})
	}
	text, err := json.Marshal(staged)
	if err != nil {
		s.fail(refused)
	}
	s.write(folder+"/kustomization.yaml", string(text))
	return folder
}

// addDocument writes YAML anew, so that the library reads just what this package has parsed.
func (s *stage) addDocument(d *document) string {
	if d.roots() == nil {
		s.fail(refused)
	}
	return s.addYAML(d.roots()...)
}

// harmlessTransformers are the built-in ones that take no path.
var harmlessTransformers = []string{
	"PrefixSuffixTransformer", "PrefixTransformer", "SuffixTransformer", "NamespaceTransformer",
	"LabelTransformer", "AnnotationsTransformer", "ImageTagTransformer", "ReplicaCountTransformer",
}

func isHarmlessTransformer(d *document) bool {
	for _, root := range d.roots() {
		for _, pair := range root.Entries() { // Parsers differ in which of two equal keys they take.
			key, text := strings.ToLower(pair.Key.Text), pair.Value.Text
			if key == "apiversion" && text != "builtin" || key == "kind" && !slices.Contains(harmlessTransformers, text) {
				return false
			}
		}
		if root.Get("apiVersion") == nil || root.Get("kind") == nil {
			return false
		}
	}
	return len(d.roots()) > 0
}

func (s *stage) addResources(d *document) (paths []string) {
	if d.roots() == nil {
		s.fail(refused)
	}
	s.consumed = append(s.consumed, d)
	for _, root := range withoutLists(d.roots()) {
		if !root.Is(tree.Map) {
			s.fail(refused)
		}
		if s.failure != "" {
			break
		}
		marked := *root
		mark := &tree.Node{Kind: tree.Scalar, Value: inventory.Value{Text: strconv.Itoa(len(s.origins))}}
		marked.Pairs = append(slices.Clip(root.Pairs), tree.Pair{Key: inventory.Value{Text: originField}, Value: mark})
		s.origins = append(s.origins, origin{d, root})
		paths = append(paths, s.addYAML(&marked))
		if root.String("kind") == "ConfigMap" {
			s.configMaps[root.String("metadata", "name")] = true
		}
	}
	return paths
}

// withoutLists replaces each list of resources by its items, as Kustomize does.
func withoutLists(roots []*tree.Node) (resources []*tree.Node) {
	for _, root := range roots {
		if strings.HasSuffix(root.String("kind"), "List") && root.Get("items") != nil {
			resources = append(resources, withoutLists(root.Get("items").Items())...)
		} else {
			resources = append(resources, root)
		}
	}
	return resources
}

// addGenerators leaves out whole files, which a search reads by themselves.
func (s *stage) addGenerators(k *kustomization) (staged []types.ConfigMapArgs) {
	for _, generator := range k.root.Get("configMapGenerator").Items() {
		for _, literal := range generator.Get("literals").Items() {
			s.noteVariable(literal.Value)
		}
	}
	for _, own := range k.fields.ConfigMapGenerator {
		generator := types.GeneratorArgs{Namespace: own.Namespace, Name: own.Name, Behavior: own.Behavior, Options: own.Options}
		generator.LiteralSources = own.LiteralSources
		if s.lenient && !s.configMaps[own.Name] {
			generator.Behavior = ""
		}
		s.configMaps[own.Name] = true
		for _, path := range own.EnvSources {
			if d := k.inputs[path]; d != nil {
				generator.EnvSources = append(generator.EnvSources, s.addVariables(d))
			}
		}
		staged = append(staged, types.ConfigMapArgs{GeneratorArgs: generator})
	}
	return staged
}

// addVariables keeps only the lines that state a value, so that none comes from the environment.
func (s *stage) addVariables(d *document) string {
	var text strings.Builder
	for _, line := range d.file.Value(0, len(d.file.Text)).Split("\n") {
		if line.Text[0] != '#' && strings.Contains(line.Text, "=") {
			s.noteVariable(line)
			fmt.Fprintln(&text, line.Text)
		}
	}
	s.consumed = append(s.consumed, d)
	return s.addFile(text.String())
}

func (s *stage) noteVariable(line inventory.Value) {
	key, text, _ := strings.Cut(line.Text, "=")
	if text == "" {
		return
	}
	s.largestByKey[key] = max(s.largestByKey[key], len(text))
	value := line.Slice(len(key)+1, len(line.Text))
	s.changes = append(s.changes, written{Value: line.Slice(0, len(key)), isKey: true}, written{Value: value, key: key})
	if last := len(text) - 1; last > 1 && text[0] == text[last] && (text[0] == '"' || text[0] == '\'') {
		s.changes = append(s.changes, written{Value: value.Slice(1, last), key: key})
	}
}
