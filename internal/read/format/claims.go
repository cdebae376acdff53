package format

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
)

// MatchesAll claims a file in which every pattern matches. In a pattern, "^"
// is the start of a line.
func MatchesAll(patterns ...string) func(*inventory.File) bool {
	compiled := sync.OnceValue(func() []*regexp.Regexp {
		all := make([]*regexp.Regexp, len(patterns))
		for i, pattern := range patterns {
			all[i] = regexp.MustCompile("(?m)" + pattern)
		}
		return all
	})
	return func(file *inventory.File) bool {
		return !slices.ContainsFunc(compiled(), func(r *regexp.Regexp) bool { return !r.MatchString(file.Text) })
	}
}

// TopKey is the pattern of a top-level key in YAML, or of any key in JSON.
func TopKey(key string) string { return `(?:^'?` + key + `'?|"` + key + `") *:` }

// The API groups of Kafka's operators in Kubernetes.
const (
	StrimziGroup   = "kafka.strimzi.io"
	IBMGroup       = "eventstreams.ibm.com"
	ConfluentGroup = "platform.confluent.io"
)

// ClaimsResource claims a Kubernetes resource, or a list of them, in any of some API groups.
func ClaimsResource(kind string, groups ...string) func(*inventory.File) bool {
	anyGroup := strings.ReplaceAll(strings.Join(groups, "|"), ".", `\.`)
	ofKind, inGroup := ` *["']?`+kind+`(List)?\b`, ` *["']?(`+anyGroup+`)/`
	alone := MatchesAll(TopKey("kind")+ofKind, TopKey("apiVersion")+inGroup)
	listed := MatchesAll(TopKey("items"), `^[ -]{2,6}kind:`+ofKind, `^[ -]{2,6}apiVersion:`+inGroup)
	return func(file *inventory.File) bool { return alone(file) || listed(file) }
}
