package topic

import (
	"errors"
	"math"
	"strings"
	"testing"
)

func TestValidateGivesTheBrokersFirstReason(t *testing.T) {
	for name, want := range map[string]error{
		"": ErrEmpty, ".": ErrDotName, "..": ErrDotName, "...": nil, "-": nil, "azAZ09._-": nil,
		strings.Repeat("a", 249): nil,
		strings.Repeat("a", 250): ErrTooLong,
		strings.Repeat("/", 250): ErrTooLong,
		strings.Repeat("é", 249): ErrIllegalCharacter,
		strings.Repeat("😀", 124): ErrIllegalCharacter,
		strings.Repeat("😀", 125): ErrTooLong,
	} {
		if got := Validate(name); !errors.Is(got, want) {
			t.Errorf("Validate(%q) = %v, want %v", name, got, want)
		}
	}
	// The neighbours of each legal range, and what passes for a legal character.
	for _, c := range []string{",", "/", ":", "@", "[", "^", "`", "{", " ", "\n", "\x00", "\xff", "о", "１"} {
		if got := Validate("a" + c); !errors.Is(got, ErrIllegalCharacter) {
			t.Errorf("Validate(%q) = %v", "a"+c, got)
		}
	}
}

func TestCollides(t *testing.T) {
	for other, want := range map[string]bool{"a_b.c": true, "a_b_c": true, "a.b_c": false, "a-b_c": false, "A_b_c": false} {
		if got := Collides("a.b_c", other); got != want {
			t.Errorf("Collides(a.b_c, %s) = %v", other, got)
		}
	}
}

func TestIsInternal(t *testing.T) {
	for name, want := range map[string]bool{
		"__consumer_offsets": true, "__transaction_state": true, "__share_group_state": true,
		"__cluster_metadata": false, "_schemas": false, "__mine": false,
	} {
		if got := IsInternal(name); got != want {
			t.Errorf("IsInternal(%s) = %v", name, got)
		}
	}
}

// The expected partitions are the answers of Kafka and librdkafka themselves.
func TestPartitions(t *testing.T) {
	type answer struct {
		text             string
		partitions, want int
	}
	check := func(what string, choose func(string, int) int, answers []answer) {
		for _, a := range answers {
			if got := choose(a.text, a.partitions); got != a.want {
				t.Errorf("%s of %q among %d = %d, want %d", what, a.text, a.partitions, got, a.want)
			}
		}
	}
	check("coordinator", CoordinatorPartition, []answer{
		{"orders-consumer", 100, 90}, {"orders-consumer ", 50, 6}, {"console-consumer-12345", 50, 6},
		{"core-v1", 200, 1}, {"группа", 100, 58}, {"😀", 7, 2},
		{"polygenelubricants", 50, 0}, // Its hash is the least int32.
	})
	check("Java partition", func(key string, n int) int { return JavaPartition([]byte(key), n) }, []answer{
		{"", math.MaxInt32, 275646681}, {"😀", math.MaxInt32, 131881617}, {"abcde", math.MaxInt32, 461995741},
		{"PTywh6", 1000, 117}, {`{"id":1}`, 100, 16}, {"中文键", 100, 50}, {"0VF_39AbuzBifzy1KVx53MFCjxK2uNbhSjY", 6, 3},
	})
	check("librdkafka partition", func(key string, n int) int {
		if partition, fixed := LibrdkafkaPartition([]byte(key), n); fixed {
			return partition
		}
		return -1
	}, []answer{{"abcd", math.MaxInt32, 1837288722}, {"user-1", 12, 8}, {"😀", 100, 56}, {"", 12, -1}})
}

func TestPartitionsMustBePositive(t *testing.T) {
	defer func() {
		if recover() == nil {
			t.Error("no panic")
		}
	}()
	JavaPartition(nil, -1)
}
