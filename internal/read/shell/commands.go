package shell

import (
	"maps"
	"strings"
	"sync"

	"github.com/topicvet/topicvet/internal/inventory"
)

// A meaning is what the value of a flag, or an argument, stands for.
type meaning uint8

const (
	ignored meaning = iota
	topicName
	// topicsOrPattern is a list with commas, or a regex if it has a regex's characters.
	topicsOrPattern
	// topicOrPattern is librdkafka's: a regex starts with "^".
	topicOrPattern
	// topicAndPartitions is "orders" or "orders:0,1".
	topicAndPartitions
	topicPattern
	groupID
	partitionCount
	replicaCount
	// topicSetting is key=value, and topicSettings a list of those with commas.
	topicSetting
	topicSettings
	// clientSetting is key=value, of which group.id is a name.
	clientSetting

	// The flags below have no value.

	// argumentsArePatterns turns the arguments into regexes.
	argumentsArePatterns
	// compacted stands for cleanup.policy=compact.
	compacted
	// dryRun keeps a command from creating anything.
	dryRun
)

type flags map[string]meaning

// A command is one thing that a tool can do. The first command of a program that fits a line is taken.
type command struct {
	// programs and switches are lists with spaces. Switches are the flags that have no value and no meaning.
	programs, switches string
	// words are the subcommands, in order. "|" separates the spellings of one.
	words string
	// needs, if set, lists flags of which the line must have one.
	needs string
	// creates is set if the topics are declared. If not, they are used with the access.
	creates bool
	access  inventory.Access
	flags   flags
	// arguments is the meaning of what follows the subcommands.
	arguments meaning
}

const (
	consoleProducers = "kafka-console-producer kafka-avro-console-producer kafka-protobuf-console-producer " +
		"kafka-json-schema-console-producer kafka-producer-perf-test kafka-verifiable-producer"
	consoleConsumers = "kafka-console-consumer kafka-avro-console-consumer kafka-protobuf-console-consumer " +
		"kafka-json-schema-console-consumer kafka-consumer-perf-test kafka-verifiable-consumer"
	kcat      = "kcat kafkacat cp-kcat cp-kafkacat"
	confluent = "confluent ccloud"

	kcatSwitches = "-C -P -L -Q -e -E -J -q -v -u -Z -O -l -T -U"
	rpkSwitches  = "-v --verbose --tls-enabled --if-not-exists --pretty-print --meta-only --read-committed --print-control-records " +
		"--use-schema-registry -Z --tombstone --allow-auto-topic-creation --no-confirm --force"
	confluentSwitches = "--if-not-exists -b --from-beginning --print-key --print-offset --full-header --timestamp --parse-key " +
		"--force --no-authentication --prompt -v --verbose"
	kafkactlSwitches = "-V --verbose -b --from-beginning -e --exit -k --print-keys -t --print-timestamps --print-headers " +
		"-a --print-schema --print-partitions"
	kafSwitches = "-v --verbose -f --follow --raw --commit"
)

var (
	counts    = flags{"--partitions": partitionCount, "--replication-factor": replicaCount}
	readGroup = flags{"--group": groupID, "-g": groupID}
	rpkRegex  = flags{"-r": argumentsArePatterns, "--regex": argumentsArePatterns}
	kcatFlags = flags{"-t": topicName, "-G": groupID, "-X": clientSetting}
)

func (f flags) and(more flags) flags {
	all := maps.Clone(f)
	maps.Copy(all, more)
	return all
}

func commands() []command {
	const read, write = inventory.Read, inventory.Write
	return []command{
		{programs: "kafka-topics", needs: "--create", creates: true,
			flags: counts.and(flags{"--topic": topicName, "--config": topicSetting})},
		{programs: "kafka-topics", flags: flags{"--topic": topicsOrPattern}},
		{programs: consoleProducers, access: write, flags: flags{"--topic": topicName}},
		{programs: consoleConsumers, access: read, flags: flags{
			"--topic": topicName, "--include": topicPattern, "--whitelist": topicPattern, "--group": groupID, "--group-id": groupID,
			"--consumer-property": clientSetting, "--command-property": clientSetting,
		}},
		{programs: aclTool}, // recordACLs reads its flags.
		{programs: "kafka-consumer-groups", flags: flags{"--group": groupID, "--topic": topicAndPartitions}},

		{programs: kcat, switches: kcatSwitches, needs: "-G", access: read, flags: kcatFlags, arguments: topicOrPattern},
		{programs: kcat, switches: kcatSwitches, needs: "-P", access: write, flags: flags{"-t": topicName}},
		{programs: kcat, switches: kcatSwitches, needs: "-C", access: read, flags: kcatFlags},
		{programs: kcat, switches: kcatSwitches, needs: "-L -Q -b -F", flags: flags{"-t": topicAndPartitions}},

		{programs: "rpk", switches: rpkSwitches, words: "topic create", creates: true, arguments: topicName, flags: flags{
			"-p": partitionCount, "--partitions": partitionCount, "-r": replicaCount, "--replicas": replicaCount,
			"-c": topicSetting, "--topic-config": topicSetting, "--compact": compacted, "-d": dryRun, "--dry": dryRun,
		}},
		{programs: "rpk", switches: rpkSwitches, words: "topic produce", access: write, arguments: topicName},
		{programs: "rpk", switches: rpkSwitches, words: "topic consume", access: read, arguments: topicName,
			flags: readGroup.and(rpkRegex)},
		{programs: "rpk", switches: rpkSwitches + " -a -c -p -s", words: "topic describe|info|delete",
			arguments: topicName, flags: rpkRegex},
		{programs: "rpk", switches: rpkSwitches, words: "topic alter-config|add-partitions|trim-prefix|trim", arguments: topicName},
		{programs: "rpk", switches: rpkSwitches + " -s -c -t", words: "group describe|seek|delete", arguments: groupID, flags: rpkRegex},

		{
			programs: confluent, switches: confluentSwitches, words: "kafka topic create", creates: true, arguments: topicName,
			flags: counts.and(flags{"--config": topicSettings, "--dry-run": dryRun}),
		},
		{programs: confluent, switches: confluentSwitches, words: "kafka topic produce", access: write, arguments: topicName},
		{programs: confluent, switches: confluentSwitches, words: "kafka topic consume", access: read,
			arguments: topicName, flags: readGroup},
		{programs: confluent, switches: confluentSwitches, words: "kafka topic describe|update|delete", arguments: topicName},
		{programs: confluent, switches: confluentSwitches, words: "services kafka produce", access: write, arguments: topicName},
		{
			programs: confluent, switches: confluentSwitches, words: "services kafka consume",
			access: read, arguments: topicName, flags: readGroup,
		},

		{
			programs: "kafkactl", switches: kafkactlSwitches, words: "create topic", creates: true, arguments: topicName,
			flags: counts.and(flags{
				"-p": partitionCount, "-r": replicaCount, "-c": topicSetting, "--config": topicSetting,
				"-v": dryRun, "--validate-only": dryRun,
			}),
		},
		{programs: "kafkactl", switches: "-V --verbose -q --silent --null-value", words: "produce", access: write, arguments: topicName},
		{programs: "kafkactl", switches: kafkactlSwitches, words: "consume", access: read, arguments: topicName, flags: readGroup},
		{programs: "kafkactl", switches: kafkactlSwitches, words: "describe|alter|delete topic", arguments: topicName},

		{programs: "kaf", switches: kafSwitches, words: "topic create", creates: true, arguments: topicName, flags: flags{
			"-p": partitionCount, "--partitions": partitionCount, "-r": replicaCount, "--replicas": replicaCount, "--compact": compacted,
		}},
		{programs: "kaf", switches: kafSwitches, words: "produce", access: write, arguments: topicName},
		{programs: "kaf", switches: kafSwitches, words: "consume", access: read, arguments: topicName, flags: readGroup},
		{programs: "kaf", switches: kafSwitches, words: "topic describe|delete", arguments: topicName},
	}
}

// commandsOf has the commands by program.
var commandsOf = sync.OnceValue(func() map[string][]command {
	byProgram := map[string][]command{}
	for _, c := range commands() {
		for program := range strings.FieldsSeq(c.programs) {
			byProgram[program] = append(byProgram[program], c)
		}
	}
	return byProgram
})
