package walk

import (
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/topicvet/topicvet/internal/read/format"
)

// ignores is what Git leaves out of one folder.
type ignores struct {
	patterns []pattern
	// all is set under an ignored folder, where no pattern can bring a file back.
	all bool
	// tracks reports whether Git tracks a file, or one in a folder. Such a file is deployed, whatever the patterns say.
	tracks func(entry string) bool
}

// judge reports whether an entry is left out. If it is a folder, inner applies in it.
func (ig ignores) judge(entry string, isFolder bool) (inner ignores, isLeftOut bool) {
	for i := len(ig.patterns) - 1; i >= 0 && !ig.all; i-- {
		if p := &ig.patterns[i]; p.matches(entry, isFolder) {
			ig.all = !p.isException
			break
		}
	}
	return ig, ig.all && (ig.tracks == nil || !ig.tracks(entry))
}

// within adds a folder's own .gitignore, and its index if it is the top of a repository.
func (ig ignores) within(folder format.Place, entries []fs.DirEntry) ignores {
	for _, entry := range entries {
		switch {
		case entry.Name() == ".gitignore":
			ig.patterns = slices.Concat(ig.patterns, patternsOf(folder, ".gitignore"))
		case entry.Name() == ".git" && folder.Entry != ".":
			ig.tracks = trackedUnder(folder)
		}
	}
	return ig
}

// inheritedIgnores returns the patterns of the folders above. If they ignore
// the folder itself, the user has overruled them by asking for it.
func inheritedIgnores(folder format.Place) ignores {
	above := format.Place{Tree: folder.Tree, Entry: "."}
	ig := ignores{patterns: patternsOf(above, ".git/info/exclude"), tracks: trackedUnder(above)}
	if folder.Entry == "." {
		return ig
	}
	for part := range strings.SplitSeq(folder.Entry, "/") {
		ig.patterns = append(ig.patterns, patternsOf(above, ".gitignore")...)
		above.Entry = path.Join(above.Entry, part)
	}
	ig.patterns = slices.DeleteFunc(ig.patterns, func(p pattern) bool {
		p.glob = strings.TrimSuffix(p.glob, everythingInside)
		for entry := folder.Entry; entry != "."; entry = path.Dir(entry) {
			if !p.isException && p.matches(entry, true) {
				return true
			}
		}
		return false
	})
	return ig
}

// A pattern is a line of a .gitignore. It is matched against one entry, and not against the folders above it, as in Git.
type pattern struct {
	// Every match starts with beginning and ends with ending, which rules out most names quickly.
	beginning, ending string
	// prefix is the folder of the .gitignore, with its slash.
	prefix, glob                        string
	isException, isAnchored, onlyFolder bool
}

// everythingInside is Git's trailing "/**", which does not match the folder itself.
const everythingInside = "/**/*"

// Git has no alternatives in braces.
var literalBraces = strings.NewReplacer("{", `\{`, "}", `\}`)

func patternsOf(folder format.Place, name string) []pattern {
	file, err := folder.Join(name).Open()
	if err != nil {
		return nil
	}
	prefix := ""
	if folder.Entry != "." {
		prefix = folder.Entry + "/"
	}
	var patterns []pattern
	for line := range strings.SplitSeq(file.Text, "\n") {
		if strings.TrimSpace(line) != "" && line[0] != '#' {
			patterns = append(patterns, parsePattern(line, prefix))
		}
	}
	return patterns
}

func parsePattern(line, prefix string) pattern {
	p := pattern{prefix: prefix}
	if !strings.HasSuffix(line, `\ `) {
		line = strings.TrimRight(line, " ")
	}
	line, p.isException = strings.CutPrefix(line, "!")
	line, p.onlyFolder = strings.CutSuffix(line, "/")
	p.isAnchored = strings.Contains(line, "/")
	if folder, found := strings.CutSuffix(line, "/**"); found {
		line = folder + everythingInside
	}
	p.glob = literalBraces.Replace(strings.TrimPrefix(line, "/"))
	p.beginning = p.glob[:strings.IndexAny(p.glob+"*", `*?[\/`)]
	p.ending = p.glob[strings.LastIndexAny(p.glob, `*?]\/`)+1:]
	return p
}

func (p *pattern) matches(entry string, isFolder bool) bool {
	name, isBelow := strings.CutPrefix(entry, p.prefix)
	if !isBelow || p.onlyFolder && !isFolder {
		return false
	}
	if !p.isAnchored {
		name = name[strings.LastIndexByte(name, '/')+1:]
	}
	return strings.HasPrefix(name, p.beginning) && strings.HasSuffix(name, p.ending) && doublestar.MatchUnvalidated(p.glob, name)
}
