package plan

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read"
	"github.com/topicvet/topicvet/internal/read/format"
	"github.com/topicvet/topicvet/internal/read/list"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// unused says which of the inputs a plan passes over, and whether one of them
// is a topics.yaml that is meant to be empty.
func (s Scope) unused(inv *inventory.Inventory, selected, leftOut []*inventory.Name) (notices []string, emptyOnPurpose bool) {
	taken, declaring, untied := pathsOf(selected), pathsOf(declaredIn(inv)), pathsOf(leftOut)
	isTopicsFile := format.MatchesAll(format.TopKey("topicvet")+` *["']?\d`, format.TopKey("topics"))
	for _, file := range inv.Files {
		if !declaring[file.Path] && isTopicsFile(file) && !s.Excludes(file.Cluster) && (file.Cluster.ID == s.Name || s.adopts(file)) {
			emptyOnPurpose, taken[file.Path] = true, true
		}
	}
	var barren, foreign []string
	for _, path := range slices.Sorted(maps.Keys(s.Asked)) {
		switch {
		case !s.Asked[path] || taken[path]:
		case read.IsRootFile(path) && len(declaring) > 0: // Its topics are in the files that it leads to.
		case declaring[path]:
			foreign = append(foreign, path)
		default:
			barren = append(barren, path)
		}
	}
	if len(selected) == 0 {
		foreign = slices.DeleteFunc(slices.Sorted(maps.Keys(declaring)), func(path string) bool { return untied[path] || emptyOnPurpose && !s.Asked[path] })
	}
	tell := func(paths []string, text string) {
		if len(paths) > 0 {
			notices = append(notices, fmt.Sprintf(text, prose.And(prose.Few(paths, 3))))
		}
	}
	name := strings.ReplaceAll(s.Name, "%", "%%")
	tell(barren, `no topic is declared in %s; a topics.yaml needs the line "topicvet: 1"`)
	tell(foreign, "the topics in %s are left out, as they are for another cluster than "+name)
	tell(slices.Sorted(maps.Keys(untied)), "nothing ties %s to the cluster "+name+", so "+
		prose.ForCount(len(untied), "it is", "they are")+" left out: name the files, or add them to its paths")
	return notices, emptyOnPurpose
}

func pathsOf(names []*inventory.Name) map[string]bool {
	paths := map[string]bool{}
	for _, name := range names {
		paths[name.File.Path] = true
	}
	return paths
}

// namesOnly says which lists have figures beside their names, which a reader would expect to count.
func namesOnly(names []*inventory.Name, wants []want) (notices []string) {
	unsaid := map[*inventory.File]bool{}
	for _, w := range wants {
		if w.weight == listed {
			unsaid[w.at.File] = true
		}
	}
	for i, name := range names {
		if !unsaid[name.File] {
			continue
		}
		text := name.File.Text
		start, end := 0, len(text)
		if i > 0 && names[i-1].File == name.File {
			start = int(min(names[i-1].End, name.Start))
		}
		if i+1 < len(names) && names[i+1].File == name.File {
			end = int(max(names[i+1].Start, name.End))
		}
		before, after := text[start:name.Start], text[name.End:end]
		if !list.LooksLikeJSON(text) {
			before = before[strings.LastIndexByte(before, '\n')+1:]
			after, _, _ = strings.Cut(after, "\n")
			after, _, _ = strings.Cut(after, "#")
		}
		if strings.ContainsAny(before+after, "0123456789") {
			unsaid[name.File] = false
			notices = append(notices, "only the names in "+name.File.Path+" are read, not partitions or settings: "+
				"a new topic gets the broker's defaults. A topics.yaml, as from topicvet export, keeps them")
		}
	}
	return notices
}
