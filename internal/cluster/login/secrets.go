package login

import (
	"slices"
	"strings"
	"sync"
)

// secrets are the values to hide if a server repeats one. Tokens join them
// while connections are being made.
type secrets struct {
	mutex  sync.Mutex
	values []string
}

func (s *secrets) add(value string) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if value != "" && !slices.Contains(s.values, value) {
		s.values = append(s.values, value)
		// Longest first, in case one contains another.
		slices.SortFunc(s.values, func(a, b string) int { return len(b) - len(a) })
	}
	return value
}

func (s *secrets) redact(text string) string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	var pairs []string
	for _, value := range s.values {
		pairs = append(pairs, value, "[hidden]")
	}
	return strings.NewReplacer(pairs...).Replace(text)
}
