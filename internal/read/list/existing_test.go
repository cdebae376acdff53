package list

import (
	"strings"
	"testing"

	"github.com/topicvet/topicvet/internal/inventory"
	"github.com/topicvet/topicvet/internal/support/fuzzing"
	"github.com/topicvet/topicvet/topic"
)

var pastedListings = []string{
	"a.b\nc-d\n", "a.b, c-d", "a.b,\nc-d,\n", "a.b;c-d\n", "\"a.b\"\n'c-d'\n", "`a.b`, `c-d`", "- a.b\n- \"c-d\"\n", "* a.b\n• c-d\n",
	"1. a.b\n2. c-d\n", "topics:\n  - a.b\n  - c-d\n", "['a.b', 'c-d']", "{'a.b', 'c-d'}", "[a.b, c-d]", "[\n  'a.b',\n  'c-d'\n]\n",
	"// exported\n[\"a.b\", /* old */ \"c-d\",]", "topic,owner\na.b,x\nc-d,y\n", "a.b - marked for deletion\nc-d # ours\n",
	"NAME   CLUSTER   PARTITIONS   REPLICATION FACTOR   READY\na.b    main      3            3                    True\nc-d\n",
	"NAMESPACE   NAME   CLUSTER   PARTITIONS\nkafka       a.b    main      3\nshop        c-d    main      1\n",
	"NAME   REPLICAS   PARTITION   STATUS    CLUSTERID   AGE\na.b    3          6           CREATED   xyz         1d\nc-d 3 1\n",
	"kafkatopic.kafka.strimzi.io/a.b\nkafkatopic.kafka.strimzi.io/c-d\n",
}

func TestReadExistingTakesWhatPeoplePaste(t *testing.T) {
	for _, text := range pastedListings {
		var inv inventory.Inventory
		err := ReadExisting(&inventory.File{Path: "f", Text: text}, "", &inv)
		var names []string
		for _, name := range inv.Names {
			names = append(names, name.Raw())
		}
		if got := strings.Join(names, " "); got != "a.b c-d" || err != nil {
			t.Errorf("%q: got %q, error %v", text, got, err)
		}
	}
}

func TestReadExistingRefusesWhatNoClusterLists(t *testing.T) {
	for _, text := range []string{
		"Error while executing topic command : Timed out\n", "orders\nbash: kafka-topics.sh: command not found\n", "a/b\n", "${TOPIC}\n",
		"Topic: a\tTopicId: x\tPartitionCount: 1\nException in thread \"main\" java.lang.OutOfMemoryError\n", `["a b"]`,
		"NAME      READY   STATUS    RESTARTS   AGE\nkafka-0   1/1     Running   0          1d\n",
		"No resources found in kafka namespace.\n",
		"NAME   CLUSTER   PARTITIONS\nerror: the server is gone\n", "a/b\nc/d\norders\n",
	} {
		err := ReadExisting(&inventory.File{Path: "f", Text: text}, "", &inventory.Inventory{})
		if err == nil || !strings.Contains(err.Error(), "not a listing") {
			t.Errorf("%q: got the error %v", text, err)
		}
	}
}

func TestReadExistingLeavesAMistypedNameUnchecked(t *testing.T) {
	var inv inventory.Inventory
	err := ReadExisting(&inventory.File{Path: "f", Text: "orders\nmy refunds\n"}, "", &inv)
	if err != nil || len(inv.Names) != 1 || len(inv.Unchecked) != 1 || inv.Unchecked[0].Text != "my refunds" {
		t.Errorf("got %v, unchecked %v, error %v", inv.Names, inv.Unchecked, err)
	}
}

func TestNoNameVanishesFromAList(t *testing.T) {
	for _, c := range []struct{ path, text, want string }{
		{"f.txt", "orders,topics,name\n", "orders@1:1 topics@1:8 name@1:15"},
		{"f.csv", "orders, retry-topic", "orders@1:1 retry-topic@1:9"},
		{"f.csv", "Topics,1\n\nowner,topic\nx,orders\n", "orders@4:3"},
		{"f.csv", "Name,Topic owner\norders,x\n", "orders@2:1"},
		{"f.csv", "Name,Kafka topic (prod)\nx,orders\n", "could each contain"},
		{"f.csv", "Name,Source topic\nx,orders\n", "could each contain"},
	} {
		got, err := read(c.path, c.text, "")
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, c.want) {
			t.Errorf("%q: got %q, want %q", c.text, got, c.want)
		}
	}
}

func FuzzReadExisting(f *testing.F) {
	corpus := fuzzing.NewCorpus(f)
	for _, text := range pastedListings {
		corpus.Add(text)
	}
	corpus.Fuzz(func(t *testing.T, text string) error {
		var inv inventory.Inventory
		if err := ReadExisting(&inventory.File{Path: "f", Text: text}, "", &inv); err != nil {
			return err
		}
		for _, name := range inv.Names {
			if name.Kind == inventory.Topic && topic.Validate(name.Text) != nil {
				t.Errorf("took %q at %d", name.Text, name.Start)
			}
		}
		return fuzzing.Inspect(t, &inv)
	})
}
