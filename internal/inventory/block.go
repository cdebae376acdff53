package inventory

import "strings"

// alignBlock walks text beside a block scalar of YAML, which has no escapes and differs from
// its text only in blanks. It returns nil if raw is not such a block of several lines.
func alignBlock(raw, text string) []Range {
	if !strings.Contains(raw, "\n") {
		return nil
	}
	written := make([]Range, len(text))
	isBlank := func(c byte) bool { return c == ' ' || c == '\t' || c == '\n' }
	at := 0
	for i := range len(text) {
		for !isBlank(text[i]) && at < len(raw) && isBlank(raw[at]) {
			at++
		}
		length := 0
		if at < len(raw) && (raw[at] == text[i] || isBlank(raw[at])) {
			length = 1
		} else if !isBlank(text[i]) {
			return nil
		}
		written[i] = Range{at, at + length}
		at += length
	}
	if at < len(raw) {
		return nil
	}
	return written
}
