package kustomize

import (
	"cmp"
	"slices"
	"strings"

	"sigs.k8s.io/kustomize/api/types"
	"sigs.k8s.io/kustomize/kyaml/utils"
	"sigs.k8s.io/kustomize/kyaml/yaml"

	"github.com/topicvet/topicvet/internal/read/tree"
)

// addReplacements states all replacements inline, so that the library runs just those that were counted.
func (s *stage) addReplacements(k *kustomization) (staged []types.ReplacementField) {
	for _, field := range k.fields.Replacements {
		replacements := []types.Replacement{field.Replacement}
		if field.Path != "" {
			replacements = s.parseReplacements(k.inputs[field.Path])
		}
		for _, replacement := range replacements {
			s.countCopies(&replacement)
			staged = append(staged, types.ReplacementField{Replacement: replacement})
		}
	}
	return staged
}

// parseReplacements reads a file that has one replacement, or a list of them.
func (s *stage) parseReplacements(d *document) (replacements []types.Replacement) {
	if d == nil {
		return nil
	}
	if len(d.roots()) == 0 {
		s.fail(refused)
		return nil
	}
	list := d.roots()[0]
	if !list.Is(tree.List) {
		list = &tree.Node{Kind: tree.List, List: []*tree.Node{list}}
	}
	rendering := tree.Render(list)
	if rendering == nil || yaml.Unmarshal([]byte(rendering.Text()), &replacements) != nil {
		s.fail(refused)
	}
	return replacements
}

// A fieldCopy is a field that a replacement writes.
type fieldCopy struct {
	// path is empty once a patch may have moved the field.
	path []string
	// bytes is an estimate of the most that is written.
	bytes int
	// isRepeated is set if the path can match many fields of one resource.
	isRepeated bool
}

// countCopies refuses replacements that copy their own results again and again, as each copy can double a value.
// The library cannot be stopped once it runs, so this is worked out beforehand, from the paths.
func (s *stage) countCopies(replacement *types.Replacement) {
	source := "metadata.name"
	if replacement.Source != nil {
		source = cmp.Or(replacement.Source.FieldPath, source)
	}
	from := utils.SmarterPathSplitter(source, ".")
	for _, target := range replacement.Targets {
		if target == nil {
			continue
		}
		fields := target.FieldPaths
		if len(fields) == 0 {
			fields = []string{"metadata.name"}
		}
		isJoined := target.Options != nil && target.Options.Delimiter != ""
		for _, field := range fields {
			s.newName()
			if s.failure != "" {
				return
			}
			isRepeated := strings.ContainsAny(field, "*=")
			size := s.writtenSizeAt(from)
			s.spread(size, s.countSelected(target.Select))
			for _, step := range utils.SmarterPathSplitter(field, ".") { // The copy may be the source of another.
				s.largestByKey[step] = max(s.largestByKey[step], size)
			}
			if field == source && !isJoined && !isRepeated {
				continue // A field that is copied to the same place in another resource does not grow.
			}
			s.copies = append(s.copies, fieldCopy{path: utils.SmarterPathSplitter(field, "."), isRepeated: isRepeated})
			s.copies[len(s.copies)-1].bytes = s.sizeAt(from)
			s.copiedBytes += s.copies[len(s.copies)-1].bytes
			if s.copiedBytes > maxBytes {
				s.fail("its replacements may copy more than the limit of 32 MiB")
			}
		}
	}
}

// sizeAt estimates the most that a field can contain by now.
func (s *stage) sizeAt(path []string) int {
	size := s.largestFile
	for _, earlier := range s.copies {
		switch {
		case !mayOverlap(path, earlier.path):
		case earlier.isRepeated && (len(earlier.path) == 0 || len(path) < len(earlier.path)):
			return maxBytes + 1 // It contains any number of copies.
		default:
			size += earlier.bytes
		}
	}
	return size
}

// mayOverlap reports whether one path can be the other, or be inside it.
func mayOverlap(a, b []string) bool {
	isPlainKey := func(step string) bool {
		return !strings.ContainsAny(step, "*=[ ") && strings.Trim(step, "0123456789+-") != ""
	}
	for i := range min(len(a), len(b)) {
		if a[i] == "" || b[i] == "" { // The library passes over an empty step.
			return true
		}
		if a[i] != b[i] && isPlainKey(a[i]) && isPlainKey(b[i]) {
			return false
		}
	}
	return true
}

// noteMoves counts a JSON patch that can take a field to another path.
func (s *stage) noteMoves(operations *tree.Node) {
	if slices.ContainsFunc(operations.Items(), func(operation *tree.Node) bool { return operation.Get("from") != nil }) {
		s.movingPatches++
		for i := range s.copies {
			s.copies[i].path = nil
		}
	}
}
