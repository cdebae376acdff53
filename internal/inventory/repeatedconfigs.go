package inventory

import (
	"fmt"
	"slices"
	"strings"
)

// DropRepeatedConfigs keeps one of each entry that belongs to no environment, after files were read for several.
func (inv *Inventory) DropRepeatedConfigs() {
	inv.Unreadable = withoutRepeats(inv.Unreadable, func(u Unreadable) Unreadable { return u })
	inv.Applications = withoutRepeats(inv.Applications, func(v Value) Value { return v })
	inv.AutoCreate = withoutRepeats(inv.AutoCreate, func(v Value) Value { return v })
	inv.Connectors = withoutRepeats(inv.Connectors, func(c *Connector) string { return c.Settings.Fingerprint() })
	inv.MirrorConfigs = withoutRepeats(inv.MirrorConfigs, Settings.Fingerprint)
}

// Fingerprint is equal for the same settings from the same places.
func (s Settings) Fingerprint() string {
	var text strings.Builder
	for _, setting := range s {
		fmt.Fprintf(&text, " %p %d %q=%q", setting.Value.File, setting.Value.Start, setting.Key.Text, setting.Value.Text)
	}
	return text.String()
}

func withoutRepeats[T any, K comparable](items []T, keyOf func(T) K) []T {
	seen := map[K]bool{}
	return slices.DeleteFunc(items, func(item T) bool {
		key := keyOf(item)
		repeated := seen[key]
		seen[key] = true
		return repeated
	})
}
