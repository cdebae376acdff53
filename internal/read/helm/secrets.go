package helm

import "github.com/topicvet/topicvet/internal/inventory"

// hideSecrets replaces each secret among some values by a placeholder, so that it cannot be printed as a name.
// The placeholder is ordinary text, so a condition that asks whether the secret is set still has its answer.
func hideSecrets(values dict, prefix string) {
	for key, e := range values {
		switch v := e.value.(type) {
		case dict:
			hideSecrets(v, prefix+key+".")
		case *scalar:
			if v.native == nil && v.text != "" && inventory.IsSecretKey(key) && inventory.IsSecretKey(prefix+key) {
				values[key] = entry{e.key, plainText((&doubt{label: prefix + key}).marker())}
			}
		}
	}
}
