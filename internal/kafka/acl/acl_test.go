package acl

import (
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
)

func valueOf(text string) inventory.Value {
	return (&inventory.File{Path: "file", Text: text}).Value(0, len(text))
}

// parseLines reads "PRINCIPAL PERMISSION OPERATION PATTERN NAME HOST", separated by ";".
func parseLines(lines string) (acls []inventory.ACL) {
	for line := range strings.SplitSeq(lines, ";") {
		f := strings.Fields(line)
		acls = append(acls, Written{
			Principal: f[0], Permission: f[1], Operations: f[2:3], ResourceType: "topic", PatternType: f[3],
			Name: valueOf(f[4]), Host: f[5],
		}.Parse())
	}
	return acls
}

func TestOnlyACertainRefusalIsOne(t *testing.T) {
	const other = "User:a allow write literal other *;"
	for lines, want := range map[string]bool{
		"User:a allow read literal orders *":                                false,
		"User:a ALLOW ALL PREFIXED ord *":                                   false,
		"User:a allow read literal * *":                                     false,
		"User:a allow read prefixed * *":                                    true,
		"User:a allow read literal ord* *":                                  true,
		"User:a allow describe literal orders *":                            true,
		"User:a allow all literal orders *; User:* deny read prefixed o *":  true,
		"User:a allow all literal orders *; User:a deny write literal * *":  false,
		"User:a allow all literal orders *; User:a deny all literal * host": false,
		"User:a allow all literal orders *; User:${x} deny all literal * *": false,
		"User:a allow read literal orders host":                             false,
		"User:b allow write literal orders *":                               false,
		other + "User:b allow read literal orders *":                        true,
		other + "User:* allow read literal orders *":                        false,
		other + "User:${x} allow read literal orders *":                     false,
		other + "User:${x} allow read literal refunds *":                    true,
		other + "User:a allow read literal ${x} *":                          false,
		other + "User:a allow ${x} literal refunds *":                       false,
		other + "User:a allow read match /ord.*/ *":                         false,
		other + "User:b allow read literal ${x} *":                          true,
	} {
		sight := NewSight(&inventory.Inventory{ACLs: parseLines(lines)})
		if got, _ := sight.Refuses("User:a", &inventory.Name{Value: valueOf("orders")}, inventory.ReadOperation); got != want {
			t.Errorf("%s: refuses is %t, want %t", lines, got, want)
		}
	}
}
