package read

import (
	"strings"

	"github.com/topicvet/topicvet/internal/read/format"
)

// A keywordIndex finds the keywords of all readers in one pass over a text.
// A search for each keyword in turn would cost more than parsing the files that have one.
type keywordIndex struct {
	readers int
	// buckets has 1 + an index into long, by the hash of a keyword's first bytes.
	buckets [1 << hashBits]uint16
	long    [][]keyword
	// short are the keywords that are too short to hash.
	short []keyword
}

type keyword struct {
	text   string
	reader int
}

const hashBits, hashedBytes = 14, 4

func hashOfStart(text string) uint32 {
	start := uint32(text[0]) | uint32(text[1])<<8 | uint32(text[2])<<16 | uint32(text[3])<<24
	return start * 0x9E3779B1 >> (32 - hashBits)
}

func newKeywordIndex(readers []format.Reader) *keywordIndex {
	x := &keywordIndex{readers: len(readers)}
	for i := range readers {
		for _, text := range readers[i].Keywords {
			if len(text) < hashedBytes {
				x.short = append(x.short, keyword{text, i})
				continue
			}
			bucket := &x.buckets[hashOfStart(text)]
			if *bucket == 0 {
				x.long = append(x.long, nil)
				*bucket = uint16(len(x.long))
			}
			x.long[*bucket-1] = append(x.long[*bucket-1], keyword{text, i})
		}
	}
	return x
}

// readersOf reports, for each reader, whether the text contains one of its keywords.
func (x *keywordIndex) readersOf(text string) []bool {
	found := make([]bool, x.readers)
	for rest := text; len(rest) >= hashedBytes; rest = rest[1:] {
		if bucket := x.buckets[hashOfStart(rest)]; bucket != 0 {
			for _, k := range x.long[bucket-1] {
				found[k.reader] = found[k.reader] || strings.HasPrefix(rest, k.text)
			}
		}
	}
	for _, k := range x.short {
		found[k.reader] = found[k.reader] || strings.Contains(text, k.text)
	}
	return found
}
