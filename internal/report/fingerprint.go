//go:build !light

// The page's first engine has no formats for CI, as importing SHA-256 links much of Go's cryptography.

package report

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"path"

	"github.com/topicvet/topicvet/internal/project/config"
)

// fingerprints counts how often each key has been seen.
type fingerprints map[[16]byte]int

// next returns an id that stays the same when lines move or messages change. CI
// systems drop all but one of equal fingerprints, so repeats are numbered.
func (seen fingerprints) next(key config.Key) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%+q", []string{key.Rule, path.Clean(key.File), key.Name, key.Detail}))
	hash := [16]byte(sum[:])
	seen[hash]++
	return fmt.Sprintf("%s:%d", hex.EncodeToString(hash[:]), seen[hash])
}
