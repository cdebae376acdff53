package code

import (
	"strings"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

// tableOption matches the options of Flink SQL that say which connector a table has, and which topics.
var tableOption = lazy.Regexp(`'(connector|topic)' *= *'([\w.;-]+)'`)

// flinkTablesIn returns the topics that are written out in the SQL of a file. Each follows its table's connector.
func flinkTablesIn(s *source) (guesses []guess) {
	code := s.file.Text
	if !strings.Contains(code, "'connector'") {
		return nil
	}
	isKafka := false
	lineStart := 0
	searched := 0
	for _, at := range tableOption().FindAllStringSubmatchIndex(code, -1) {
		if newline := strings.LastIndexByte(code[searched:at[0]], '\n'); newline >= 0 {
			lineStart = searched + newline + 1
		}
		searched = at[0]
		option := s.file.Value(at[4], at[5])
		switch {
		case startsComment(code[lineStart:at[0]]):
		case code[at[2]:at[3]] == "connector":
			isKafka = strings.HasSuffix(option.Text, "kafka")
		case isKafka:
			for _, topic := range option.Split(";") {
				guesses = append(guesses, guess{value: text(topic)})
			}
		}
	}
	return guesses
}

func startsComment(line string) bool {
	const maxIndent = 200
	line = strings.TrimSpace(line[:min(len(line), maxIndent)])
	return line != "" && strings.IndexByte("/#*-", line[0]) >= 0
}
