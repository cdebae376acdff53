package main

import (
	"encoding/json"
	"fmt"

	"golang.org/x/text/unicode/runenames"
)

// likelyCharacters are those that most often stray into a name. Unicode's whole
// table of names would be a tenth of the first download.
var likelyCharacters = [][2]rune{
	{0x0000, 0x017f},   // Latin
	{0x0300, 0x045f},   // Accents, Greek and Cyrillic
	{0x2000, 0x2069},   // Spaces, dashes, quotes and direction marks
	{0x20ac, 0x20ac},   // The euro
	{0x2212, 0x2215},   // Minus and slash
	{0x3000, 0x3002},   // Ideographic space and stops
	{0xfe0f, 0xfe0f},   // The emoji selector
	{0xfeff, 0xff5e},   // The byte-order mark, and full-width ASCII
	{0xfffd, 0xfffd},   // The replacement character
	{0x1f600, 0x1f64f}, // Faces
}

// characterNames returns a script for the worker, from which the small engine
// names characters.
func characterNames() ([]byte, error) {
	names := map[rune]string{}
	for _, span := range likelyCharacters {
		for r := span[0]; r <= span[1]; r++ {
			names[r] = runenames.Name(r)
		}
	}
	table, err := json.Marshal(names)
	return fmt.Appendf(nil, "self.characterNames = %s;\n", table), err
}
