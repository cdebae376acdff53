package read

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// maxRepeats is the most times that a file is read again for the earlier values of a repeated key.
const maxRepeats = 8

// readWhole is readDocuments with care for repeated keys. Of those the last wins, and no name may vanish with the others.
func (r *reading) readWhole(documents []*tree.Node) (taken bool) {
	repeats := mostRepeats(documents)
	if repeats == 0 {
		return r.readDocuments(documents)
	}
	documents, joints := separate(documents)
	taken = r.readDocuments(documents)
	if taken && len(joints) > 0 {
		r.Broken(joints[0], `two resources are joined, and tools read only the last: put a line with "---" between them`)
	}
	repeats = mostRepeats(documents)
	for index := range min(repeats, maxRepeats) {
		taken = r.skipHidden(documents, index) || taken
	}
	if taken && repeats > maxRepeats {
		r.Broken(r.File.Span(0, 0), fmt.Sprintf("it repeats a key more than the limit of %d times", maxRepeats))
	}
	return taken
}

func mostRepeats(documents []*tree.Node) (most int) {
	for _, document := range documents {
		most = max(most, document.Repeats())
	}
	return most
}

// separate splits the Kubernetes resources that were joined without "---", and returns where they meet.
func separate(documents []*tree.Node) (separated []*tree.Node, joints []inventory.Span) {
	for _, document := range documents {
		parts := document.Split()
		if len(parts) < 2 || slices.ContainsFunc(parts, func(part *tree.Node) bool { return part.String("kind") == "" }) {
			separated = append(separated, document)
			continue
		}
		separated = append(separated, parts...)
		joints = append(joints, parts[1].Span)
	}
	return separated, joints
}

// skipHidden reads the documents with earlier values of their repeated keys, and
// lists the names that only those have. It reports whether there were any.
func (r *reading) skipHidden(documents []*tree.Node, index int) (found bool) {
	earlier := make([]*tree.Node, len(documents))
	for i, document := range documents {
		earlier[i] = document.WithOccurrence(index)
	}
	again := r.newReading(r.File, r.Place)
	again.Found = r.Found
	again.Name = r.Name
	again.candidates = r.candidates
	again.readDocuments(earlier)
	known := map[string]bool{}
	for i := range r.Names {
		known[r.Names[i].Text] = true
	}
	for _, name := range again.Names {
		if !known[name.Text] {
			r.SkipName(name, "a key is repeated later in the file, and replaces it")
			found = true
		}
	}
	for _, entry := range again.Unchecked {
		r.Unchecked = append(r.Unchecked, entry) // Sorting drops those that are known already.
		found = true
	}
	return found
}
