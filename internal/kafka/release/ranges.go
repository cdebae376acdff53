package release

import (
	"slices"
	"strings"
)

// Ranges words some of the known versions, oldest first, as in "3.9 and 4.2 to 4.4".
func Ranges(versions []string) string {
	position := func(version string) int {
		return slices.IndexFunc(Known, func(known Version) bool { return known.String() == version })
	}
	var ranges []string
	for len(versions) > 0 {
		length := 1
		for length < len(versions) && position(versions[length]) == position(versions[0])+length {
			length++
		}
		text := versions[0]
		if length > 1 {
			text += " to " + versions[length-1]
		}
		ranges = append(ranges, text)
		versions = versions[length:]
	}
	return strings.Join(ranges, " and ")
}
