// Package release names the Kafka versions whose behaviour is known.
package release

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/topicvet/topicvet/internal/support/lazy"
)

// Version is a Kafka feature release. The zero Version means "not stated".
type Version struct{ Major, Minor int }

// Known lists the versions that were checked, oldest first.
var Known = []Version{{3, 9}, {4, 0}, {4, 1}, {4, 2}, {4, 3}, {4, 4}}

// The ends of Known.
var (
	Oldest = Known[0]
	Newest = Known[len(Known)-1]
)

// V returns a version.
func V(major, minor int) Version { return Version{major, minor} }

var syntax = lazy.Regexp(`^v?(\d{1,3})\.(\d{1,3})(\.(\d+|x))*$`)

// Parse reads "4.1" or "4.1.2". The empty string is the zero Version.
func Parse(text string) (Version, error) {
	if text == "" {
		return Version{}, nil
	}
	parts := syntax().FindStringSubmatch(text)
	if parts == nil {
		return Version{}, fmt.Errorf("%q is not a Kafka version: write it as in %s", text, Newest)
	}
	major, _ := strconv.Atoi(parts[1])
	minor, _ := strconv.Atoi(parts[2])
	return Version{major, minor}, nil
}

func (v Version) String() string { return fmt.Sprintf("%d.%d", v.Major, v.Minor) }

// Stated reports whether v is a version at all.
func (v Version) Stated() bool { return v != Version{} }

// Before reports whether v is older than other.
func (v Version) Before(other Version) bool {
	return cmp.Or(cmp.Compare(v.Major, other.Major), cmp.Compare(v.Minor, other.Minor)) < 0
}

// Judged returns the known version that is used for v, for a question that must
// have one answer: the newest if none is stated.
func (v Version) Judged() Version {
	if !v.Stated() {
		return Newest
	}
	judged := Oldest
	for _, known := range Known {
		if !v.Before(known) {
			judged = known
		}
	}
	return judged
}

// Candidates returns the versions that the cluster may run.
func (v Version) Candidates() []Version {
	if !v.Stated() {
		return Known
	}
	return []Version{v.Judged()}
}

// Notice says when v is judged as another version, and is otherwise empty.
func (v Version) Notice() string {
	if !v.Stated() || v == v.Judged() {
		return ""
	}
	return fmt.Sprintf("Kafka %s is judged as %s: topicvet knows %s to %s.", v, v.Judged(), Oldest, Newest)
}
