package tree

import (
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/prose"
)

const (
	// MaxValues is the most entries and items in one file. Each costs hundreds of
	// bytes, and may be written in two.
	MaxValues = 2_000_000
	// A file with more than manyValues is parsed while no other such file is.
	manyValues = 100_000
)

var parsingMany sync.Mutex

// TooManyValues is the error for a file past MaxValues.
func TooManyValues(file *inventory.File) error {
	return errorAt(file, 0, "it contains more than the limit of %s values: split it", prose.Number(MaxValues))
}

// IsTooDense reports whether YAML or JSON is past MaxValues.
func IsTooDense(text string) bool { return countValues(text) > MaxValues }

// admit refuses a file or waits for its turn. The caller calls done once it has parsed.
func admit(file *inventory.File) (done func(), err error) {
	if len(file.Text) > manyValues {
		switch count := countValues(file.Text); {
		case count > MaxValues:
			return nil, TooManyValues(file)
		case count > manyValues:
			parsingMany.Lock()
			return parsingMany.Unlock, nil
		}
	}
	return func() {}, nil
}

// countValues counts the marks that start an entry or an item. Those in strings
// and comments count too, as telling them apart would take a parser.
func countValues(text string) int {
	count, counted := 0, false // counted is set if the next ":" belongs to an entry that has been.
	for i := range len(text) {
		switch c := text[i]; c {
		case ',', '{', '[':
			count, counted = count+1, c != '['
		case ':', '-', '?':
			// YAML has line ends beyond ASCII.
			if i+1 < len(text) && text[i+1] > ' ' && text[i+1] < 0x80 {
				continue
			}
			if c != ':' || !counted {
				count++
			}
			counted = false
		}
	}
	return count
}
