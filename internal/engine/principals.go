package engine

import (
	"fmt"
	"maps"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// unmatchedPrincipals names the config's links that check nothing, as one with a typo does.
func unmatchedPrincipals(inv *inventory.Inventory, options Options) (notices []string) {
	if !options.WholeProject || len(options.Config.Principals) == 0 {
		return nil
	}
	unmatched := maps.Clone(options.Config.Principals)
	for i := range inv.Names {
		if application := inv.Names[i].Application(); application != nil {
			delete(unmatched, application.Name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(unmatched)) {
		notices = append(notices,
			fmt.Sprintf(`The config gives a principal to %s, but "topicvet graph" shows no such application.`, glyph.Quote(name)))
	}
	return notices
}
