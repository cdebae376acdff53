package config

import (
	"github.com/topicvet/topicvet/internal/convention"
	"github.com/topicvet/topicvet/internal/kafka/release"
	"github.com/topicvet/topicvet/internal/kafka/topicconfig"
	"github.com/topicvet/topicvet/internal/rules"
)

func configShape() shape {
	paths := listOf("paths", "Globs or folders, relative to this file's folder.", text("", ""))
	return record(
		number("version", "The version of this format: 1.").needed(),
		listOf(extendsKey, "Configs that this one adds to, relative to this file's folder.", text("", "")),
		text("kafka-version", "The clusters' Kafka version, as in \""+release.Newest.String()+"\".").orNumber(),
		listOf("exclude", "Paths to skip when a folder is searched, written as in .gitignore.", text("", "")),
		listOf("conventions", "A name must follow one of the conventions whose paths match its file.", record(
			text("preset", "A ready-made convention.", convention.Presets()...),
			text("template", "Named {fields}, literal text and [optional parts]."),
			listOf("applies-to", "The mentions that must follow it. The default is declared, and used means every mention.",
				text("", "", convention.Declared, convention.Written, convention.Used)),
			mapOf("segments", "The template's fields, and what each one may contain.", record(
				listOf("one-of", "The values that the field may have.", text("", "").orNumber()),
				text("pattern", "A regex that means the same in RE2 and Java."),
				text("description", "What the field is for."),
			)),
			paths,
		)),
		extractorsShape(paths),
		helmShape(),
		listOf("volatile-words", "Words that are likely to become outdated, such as team names.", text("", "")),
		limitsShape("Bounds that every topic must be within."),
		mapOf("clusters", "Your clusters, and the files that belong to each one.", record(
			paths,
			number("max-length", "The provider's limit on the length of a name, if it is below 249."),
			limitsShape("Bounds that replace the general ones on this cluster."),
			text("bootstrap-server", "HOST:PORT, for commands that are given --cluster."),
			text("command-config", "A client.properties file, relative to this file's folder."),
		)),
		listOf("streams", "The application.id of topologies that have none in their folder.", record(
			text("application-id", "The application.id.").needed(),
			paths,
		)),
		principalsShape(),
		mapOf("replication-policies", "A template for each custom MirrorMaker policy class.", text("", "As in {topic}.from-{source}.")),
		listOf("require-copy", "Pairs of MirrorMaker aliases: each topic of the first must reach the second.",
			text("", "As in primary:backup.")),
		mapOf("rules", "Severities that differ from the defaults.", text("", "", "error", "warning", "note", "off"), rules.IDs()...),
		listOf("ignore", "Findings that you have decided to accept.", record(
			text("rule", "A rule id.", rules.IDs()...).needed(),
			text("name", "A topic name or group id, exactly.").orNumber(),
			paths,
			text("reason", "Why the finding does not matter here.").needed(),
		)),
	)
}

// topicsShape is for editors only: the format's reader does its own checks.
func topicsShape() shape {
	setting := text("", "")
	setting.types = []string{"string", "number", "boolean", "array"}
	settings := mapOf("config", "Topic settings, as Kafka names them.", setting)
	return record(
		number("topicvet", "The version of this format: 1.").needed(),
		listOf("topics", "The topics that should exist.", record(
			text("name", "The topic's name.").orNumber().needed(),
			text("description", "What the topic contains."),
			text("owner", "The team that is responsible for the topic."),
			number("partitions", "The number of partitions; the broker's default if left out."),
			number("replicas", "The replication factor; the broker's default if left out."),
			text("retention", "How long records are kept: 500ms, 45s, 30m, 12h, 7d, 2w or forever."),
			settings.suggesting(topicconfig.Keys()),
		)),
	)
}

// Schemas are the files that Schema describes.
var Schemas = []string{"config", "topics"}

// Schema returns the JSON Schema of one of Schemas.
func Schema(name string) map[string]any {
	described, title := configShape(), FileNames[0]
	if name == "topics" {
		described, title = topicsShape(), "topics.yaml"
	}
	schema := described.schema()
	schema["$schema"], schema["title"] = "http://json-schema.org/draft-07/schema#", title
	return schema
}
