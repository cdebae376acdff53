package manifest

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/tree"
)

// operationAccess returns what version 3's operations do with each channel.
func (a *asyncAPI) operationAccess() map[*tree.Node]inventory.Access {
	access := map[*tree.Node]inventory.Access{}
	operations := a.get(a.root, "operations")
	for _, entry := range operations.Entries() {
		operation := a.resolve(operations.with(entry.Value))
		channel, reply := a.get(operation, "channel").Node, a.get(operation, "reply", "channel").Node
		switch operation.String("action") {
		case "send":
			access[channel] |= inventory.Write
			access[reply] |= inventory.Read
		case "receive":
			access[channel] |= inventory.Read
			access[reply] |= inventory.Write
		}
	}
	return access
}

// accessTo returns what the described application does with a channel. Version 2
// speaks for its clients: they publish what the application reads.
func (a *asyncAPI) accessTo(channel apiNode) inventory.Access {
	access := a.operations[channel.Node]
	if channel.Get("publish") != nil {
		access |= inventory.Read
	}
	if channel.Get("subscribe") != nil {
		access |= inventory.Write
	}
	return access
}
