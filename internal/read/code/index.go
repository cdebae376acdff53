package code

import (
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/read/code/syntax"
	"github.com/topicvet/topicvet/internal/support/parallel"
)

// A nameIndex says which files may contain a name, so that all others need not be parsed.
// It is a hash table with chains. It keeps only hashes, so it may give a file too many.
type nameIndex struct {
	// first has the last entry of each bucket, counting from 1.
	first   []int32
	entries []indexEntry
}

type indexEntry struct {
	key          uint32
	source, next int32
}

func nameKey(name string, language syntax.Language) uint32 {
	key := uint32(language.Family())
	for i := range len(name) {
		key = extendKey(key, name[i])
	}
	return key
}

func extendKey(key uint32, c byte) uint32 { return (key ^ uint32(c)) * 16777619 }

func (p *project) newIndex(keysOf func(*source) []uint32) *nameIndex {
	keys := make([][]uint32, len(p.sources))
	parallel.Each(len(keys), func(i int) {
		if p.sources[i].file != nil {
			keys[i] = keysOf(p.sources[i])
		}
	})
	count := 0
	for _, own := range keys {
		count += len(own)
	}
	index := &nameIndex{first: make([]int32, count/2+1), entries: make([]indexEntry, 0, count)}
	for i, own := range slices.Backward(keys) {
		for _, key := range own {
			bucket := &index.first[key%uint32(len(index.first))]
			index.entries = append(index.entries, indexEntry{key, int32(i), *bucket})
			*bucket = int32(len(index.entries))
		}
	}
	return index
}

// lookUp returns sources in the order of their paths.
func (p *project) lookUp(index *nameIndex, name string, language syntax.Language) (found []*source) {
	key := nameKey(name, language)
	for at := index.first[key%uint32(len(index.first))]; at > 0; at = index.entries[at-1].next {
		if entry := index.entries[at-1]; entry.key == key {
			found = append(found, p.sources[entry.source])
		}
	}
	return slices.Compact(found)
}

// declaring returns the files that may declare a name at their top level.
func (p *project) declaring(name string, language syntax.Language) []*source {
	if p.declarations == nil {
		p.declarations = p.newIndex(declaredKeys)
	}
	return p.lookUp(p.declarations, name, language)
}

// mentioning returns, parsed, the files that may call or extend a name. It looks only where Kafka or a topic is spoken of.
func (p *project) mentioning(name string, language syntax.Language) []*source {
	if p.mentions == nil {
		p.mentions = p.newIndex(mentionedKeys)
	}
	found := p.lookUp(p.mentions, name, language)
	parseAll(found)
	return slices.DeleteFunc(found, func(s *source) bool { return s.parsed == nil })
}

// assigning returns, parsed, the files that may assign to a member of a name.
func (p *project) assigning(name string, language syntax.Language) []*source {
	return p.mentioning(name+string(assignmentMark), language)
}

// assignmentMark follows the name in the key of an assignment.
const assignmentMark = '='

var (
	typeWords  = wordSet("class interface enum object record struct trait")
	valueWords = wordSet("def fun function const val var let namespace")
)

// declaredKeys looks at the first words of the lines that are indented little or not at all.
func declaredKeys(s *source) (keys []uint32) {
	const maxIndent, maxWords = 4, 6
	if s.language == syntax.Go { // Its names are found through their package's folder.
		return nil
	}
	if s.language == syntax.Java {
		keys = append(keys, nameKey(s.stem(), s.language))
		return keys
	}
	for line := range strings.Lines(s.file.Text) {
		indent := 0
		for indent < len(line) && indent <= maxIndent && (line[indent] == ' ' || line[indent] == '\t') {
			indent++
		}
		if indent > maxIndent || indent > 0 && s.language != syntax.CSharp {
			continue
		}
		rest := line[indent:]
		isDeclared := s.language == syntax.Python
		for range maxWords {
			word := leadingWord(rest)
			if word == "" {
				break
			}
			if isDeclared {
				keys = append(keys, nameKey(word, s.language))
			}
			isDeclared = typeWords[word] || valueWords[word] && indent == 0
			rest = strings.TrimPrefix(rest[len(word):], " ")
		}
	}
	return keys
}

func leadingWord(text string) string {
	length := 0
	for length < len(text) && syntax.IsWordByte(text[length]) {
		length++
	}
	return text[:length]
}

func mentionedKeys(s *source) (keys []uint32) {
	if !s.module.usesKafka && !s.saysTopic {
		return nil
	}
	var recent [1024]uint32
	text := s.file.Text
	emptyKey := nameKey("", s.language)
	for at := 0; at < len(text); at++ {
		if !syntax.IsWordByte(text[at]) {
			continue
		}
		start := at
		key := emptyKey
		for ; at < len(text) && syntax.IsWordByte(text[at]); at++ {
			key = extendKey(key, text[at])
		}
		isClass := s.language != syntax.Go && text[start] <= 'Z' && !strings.HasSuffix(text[:start], ".")
		switch {
		case startsAssignment(text[at:]) && endsWithDot(text[:start]):
			key = extendKey(key, assignmentMark)
		case isClass, startsArguments(text[at:], s.language):
		default:
			continue
		}
		if seen := &recent[key%uint32(len(recent))]; *seen != key {
			*seen = key
			keys = append(keys, key)
		}
	}
	return keys
}

// startsArguments leaves out an empty list where it cannot stand for default arguments, as that call passes nothing on.
func startsArguments(text string, language syntax.Language) bool {
	if len(text) < 2 {
		return false
	}
	if text[0] == '(' {
		return text[1] != ')' || !language.Is(syntax.Go|syntax.Java)
	}
	return text[0] == '<' || text[0] == '{' || text[0] == '['
}

func startsAssignment(text string) bool {
	for text != "" && text[0] == ' ' {
		text = text[1:]
	}
	return len(text) > 1 && text[0] == '=' && text[1] != '='
}

// endsWithDot allows a line break between a dot and its member.
func endsWithDot(text string) bool { return strings.HasSuffix(strings.TrimRight(text, " \t\n"), ".") }
