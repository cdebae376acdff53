package manifest

import (
	"cmp"
	"slices"

	"github.com/topicvet/topicvet/internal/read/format"
)

// isKustomizePatch reports whether a kustomization in the file's folder, or in
// the one above, lists it as a patch. Nothing in a patch itself says so.
func isKustomizePatch(in *format.Input) bool {
	if count := len(in.Names); count > 0 {
		if last := in.Names[count-1]; last.File == in.File && last.Declaration() != nil {
			return false // An earlier document has settled it.
		}
	}
	for _, folder := range []format.Place{in.Beside("."), in.Beside("..")} {
		for _, name := range []string{"kustomization.yaml", "kustomization.yml", "Kustomization"} {
			root := openDocument(folder.Join(name))
			for _, patch := range slices.Concat(root.Get("patches").Items(), root.Get("patchesStrategicMerge").Items()) {
				if folder.Join(cmp.Or(patch.Scalar("path"), patch.Scalar()).Text).Entry == in.Entry {
					return true
				}
			}
		}
	}
	return false
}
