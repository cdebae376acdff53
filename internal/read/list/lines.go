package list

import (
	"strings"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/lazy"
)

var groupLine = lazy.Regexp(`^[ \t]*(group|application)\.id[ \t]*[=:][ \t]*`)

// IsGroupLine reports whether a line of a list gives a group id.
func IsGroupLine(line string) bool { return groupLine().MatchString(line) }

// kafka-topics.sh --list adds this to a topic that is on its way out.
const deletionMark = " - marked for deletion"

func readLines(file *inventory.File, into *inventory.Inventory) error {
	return readEntries(file, into, nil)
}

// readEntries takes each line as one name, or as the names that split finds in it if that is set.
func readEntries(file *inventory.File, into *inventory.Inventory, split func(line inventory.Value) []inventory.Value) error {
	reserve(into, strings.Count(file.Text, "\n")+1)
	hasComments := strings.Contains(file.Text, "#")
	hasGroups := strings.Contains(file.Text, ".id")
	for line := range lines(file) {
		if hasComments {
			line = withoutComment(line)
		}
		if isBlank(line.Text) || isFence(line.Text) {
			continue
		}
		if name, marked := strings.CutSuffix(line.Text, deletionMark); marked {
			line = line.Slice(0, len(name))
		}
		name := declared(line)
		if hasGroups {
			name = groupOr(name)
		}
		if split == nil || name.Kind == inventory.Group {
			if err := add(name, into); err != nil {
				return err
			}
			continue
		}
		for _, part := range split(line) {
			if err := add(declared(part), into); err != nil {
				return err
			}
		}
	}
	return nil
}

// withoutComment cuts a line at a "#" that starts it or follows a space.
func withoutComment(line inventory.Value) inventory.Value {
	for i := range len(line.Text) {
		if line.Text[i] == '#' && (i == 0 || isLayout(line.Text[i-1])) {
			return line.Slice(0, len(strings.TrimRight(line.Text[:i], layout)))
		}
	}
	return line
}

func groupOr(name inventory.Name) inventory.Name {
	if !strings.Contains(name.Text, ".id") {
		return name
	}
	key := groupLine().FindStringSubmatch(name.Text)
	if key == nil {
		return name
	}
	id := name.Slice(len(key[0]), len(name.Text))
	name.Value, name.Kind = id.Trim(), inventory.Group
	if name.Text != id.Text {
		name.Flags |= inventory.Trimmed
	}
	if key[1] == "application" {
		name.Flags |= inventory.ApplicationID
	}
	return name
}
