package manifest

import (
	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/read/format"
)

const autoCreateKey = "auto.create.topics.enable"

var brokerReader = format.Reader{
	Name:     "broker properties",
	Plans:    true,
	Keywords: []string{autoCreateKey},
	Properties: func(settings inventory.Settings, in *format.Input) bool {
		return noteAutoCreate(settings.Get(autoCreateKey), in)
	},
}

// noteAutoCreate takes a broker's auto.create.topics.enable, and reports
// whether it is stated.
func noteAutoCreate(value inventory.Value, in *format.Input) bool {
	if value.IsTrue() {
		in.AutoCreate = append(in.AutoCreate, value.Trim())
	}
	return value.IsSet()
}
