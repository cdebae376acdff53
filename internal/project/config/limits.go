package config

import (
	"fmt"
	"maps"

	"github.com/topicvet/topicvet/internal/read/tree"
	"github.com/topicvet/topicvet/internal/rules"
)

func limitsShape(about string) shape {
	var fields []shape
	for _, quantity := range rules.Quantities {
		bounds := record(number("min", "The lowest value that is allowed."), number("max", "The highest value that is allowed."))
		if quantity.IsDuration {
			bounds = record(
				text("min", "The shortest time that is allowed, as in 12h."),
				text("max", "The longest time that is allowed, as in 90d. The default is forever."),
			)
		}
		fields = append(fields, bounds.called(quantity.Name, "Bounds for a topic's "+quantity.Name+"."))
	}
	return record(fields...).called("limits", about)
}

// limits returns the general limits, with each bound that a node gives in place of theirs.
func (p *parser) limits(node *tree.Node, general rules.Limits) rules.Limits {
	if node == nil {
		return general
	}
	limits := rules.Limits{}
	maps.Copy(limits, general)
	for _, quantity := range rules.Quantities {
		written := node.Get(quantity.Name)
		if written == nil {
			continue
		}
		limit := limits[quantity.Name]
		limit.Min = p.bound(quantity, written.Get("min"), limit.Min)
		limit.Max = p.bound(quantity, written.Get("max"), limit.Max)
		if limit.Min != nil && limit.Max != nil && limit.Min.Amount > limit.Max.Amount {
			p.refuse(written.Span, fmt.Errorf("no topic can meet the limits of %s: min is %s (%s), and max is %s (%s)",
				quantity.Name, limit.Min.Text, limit.Min.Where(), limit.Max.Text, limit.Max.Where()))
		}
		limits[quantity.Name] = limit
	}
	return limits
}

func (p *parser) bound(quantity rules.Quantity, written *tree.Node, general *rules.Bound) *rules.Bound {
	if written == nil {
		return general
	}
	bound, err := quantity.ParseBound(written.Value)
	p.refuse(written.Span, err)
	return bound
}

// WithLimitsOf returns the config for a run that is known to be on a cluster, whose
// limits then also apply to the files of no cluster.
func (c *Config) WithLimitsOf(name string) *Config {
	cluster := c.ClusterNamed(name)
	if cluster == nil {
		return c
	}
	changed := *c
	changed.Limits = cluster.Limits
	return &changed
}
