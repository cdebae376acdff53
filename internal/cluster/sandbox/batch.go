package sandbox

import (
	"fmt"

	"github.com/twmb/franz-go/pkg/kerr"

	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/text/prose"
)

// A refusal is Kafka's error code, and a reason.
type refusal struct {
	code   int16
	reason *string
}

func refuse(err *kerr.Error, format string, args ...any) *refusal {
	return &refusal{err.Code, new(fmt.Sprintf(format, args...))}
}

type refused[Entry any] struct {
	entry Entry
	*refusal
}

// removeRefused leaves in a request only the entries that the controller would accept, and
// returns the others. judge says how many metadata records an entry writes.
func removeRefused[Entry any](entries *[]Entry, name func(*Entry) string, judge func(*Entry) (int, *refusal)) []refused[Entry] {
	mentions := map[string]int{}
	for i := range *entries {
		mentions[name(&(*entries)[i])]++
	}
	var taken []Entry
	var others []refused[Entry]
	total := 0
	for _, entry := range *entries {
		switch id := name(&entry); mentions[id] {
		case 0: // A repeated name is answered once.
		case 1:
			if records, why := judge(&entry); why != nil {
				others = append(others, refused[Entry]{entry, why})
			} else {
				taken = append(taken, entry)
				total += records
			}
		default:
			others = append(others, refused[Entry]{entry, refuse(kerr.InvalidRequest, "The request names it more than once.")})
			mentions[id] = 0
		}
	}
	*entries = taken
	if total <= topicconfig.MaxRecords {
		return others
	}
	why := refuse(kerr.PolicyViolation, "The request would write %s metadata records, and the limit is %s.",
		prose.Number(total), prose.Number(topicconfig.MaxRecords))
	for _, entry := range taken {
		others = append(others, refused[Entry]{entry, why})
	}
	*entries = nil
	return others
}
