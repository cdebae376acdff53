package engine

import (
	"fmt"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/text/glyph"
)

// unmatchedExtractors returns a notice for each extractor that found nothing. Only a run over the whole project can tell.
func unmatchedExtractors(inv *inventory.Inventory, options Options) (notices []string) {
	if !options.WholeProject {
		return nil
	}
	for _, extractor := range options.Config.Extractors {
		if !slices.Contains(inv.MatchedExtractors, extractor.Index) && !options.Config.Inherits(extractor.At) {
			notices = append(notices, fmt.Sprintf("The extractor at %s matches nothing.", glyph.Visible(extractor.At.Where())))
		}
	}
	return notices
}
