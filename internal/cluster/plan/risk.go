package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/topicvet/topicvet/internal/cluster"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
)

type (
	// Risk is a way in which a change loses data or moves keys.
	Risk = topicconfig.Risk
	// RiskKind is what a user must allow by name.
	RiskKind = topicconfig.RiskKind
)

// The kinds of risk.
const (
	ShorterRetention    = topicconfig.ShorterRetention
	CleanupPolicyChange = topicconfig.CleanupPolicyChange
	MorePartitions      = topicconfig.MorePartitions
)

const (
	cleanupPolicy = topicconfig.CleanupPolicy
	retentionMs   = "retention.ms"
)

func (c *Change) findRisks(t *cluster.Topic) {
	add := func(risk *Risk) {
		if risk != nil {
			c.Risks = append(c.Risks, *risk)
		}
	}
	add(topicconfig.PartitionRisk(c.Before.Partitions, c.Partitions))
	policy, known := t.Effective[cleanupPolicy]
	mayBeCompacted := !known || strings.Contains(policy, "compact")
	for _, s := range c.Settings {
		add(topicconfig.SettingRisk(s.Key, s.From, cmp.Or(s.To, s.Default), mayBeCompacted))
	}
}

// Has reports whether the change bears a kind of risk.
func (c *Change) Has(kind RiskKind) bool {
	return slices.ContainsFunc(c.Risks, func(r Risk) bool { return r.Kind == kind })
}
