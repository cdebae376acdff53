package pattern

import (
	"errors"
	"slices"

	"github.com/topicvet/topicvet/internal/inventory"
)

// DialectOf returns the dialect that a pattern in an inventory is written in.
func DialectOf(flags inventory.Flags) Dialect {
	if flags&inventory.Librdkafka != 0 {
		return Librdkafka
	}
	return Java
}

// Vet moves the patterns whose meaning cannot be worked out to inv.Unchecked.
func Vet(inv *inventory.Inventory) {
	inv.Names = slices.DeleteFunc(inv.Names, func(n inventory.Name) bool {
		if n.Kind != inventory.Pattern {
			return false
		}
		reason := uncheckedReason(n.Text, DialectOf(n.Flags))
		if reason != "" {
			inv.Skip(n.Value, reason)
		}
		return reason != ""
	})
}

func uncheckedReason(expr string, dialect Dialect) string {
	_, err := Compile(expr, dialect)
	if unsupported, ok := errors.AsType[*UnsupportedError](err); ok {
		return unsupported.Reason
	}
	if dialect == Librdkafka {
		return buildCaveat(expr)
	}
	return ""
}
