package records

import (
	"bytes"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/twmb/franz-go/pkg/kgo"
)

// jsonPair is a key and a value. Each is null, text, or else bytes in base64.
type jsonPair[Field any] struct {
	Key         Field   `json:"key,omitempty"`
	KeyBase64   *string `json:"key_base64,omitempty"`
	Value       Field   `json:"value,omitempty"`
	ValueBase64 *string `json:"value_base64,omitempty"`
}

// jsonRecord has fields of any type when it is printed, and raw ones when it is read.
type jsonRecord[Field any] struct {
	// Partition and Offset say where a record was read, and do not affect where it is written.
	Partition int32 `json:"partition"`
	Offset    int64 `json:"offset"`
	Timestamp Field `json:"timestamp"`
	jsonPair[Field]
	Headers []jsonPair[Field] `json:"headers"`
}

func jsonOf(record *kgo.Record) jsonRecord[any] {
	line := jsonRecord[any]{record.Partition, record.Offset, record.Timestamp.UnixMilli(), pairOf(record.Key, record.Value), []jsonPair[any]{}}
	for _, header := range record.Headers {
		line.Headers = append(line.Headers, pairOf([]byte(header.Key), header.Value))
	}
	return line
}

func pairOf(key, value []byte) (pair jsonPair[any]) {
	encode := func(data []byte) (any, *string) {
		switch {
		case data == nil:
			return json.RawMessage("null"), nil
		case utf8.Valid(data):
			return string(data), nil
		}
		return nil, new(base64.StdEncoding.EncodeToString(data))
	}
	pair.Key, pair.KeyBase64 = encode(key)
	pair.Value, pair.ValueBase64 = encode(value)
	return pair
}

func parseJSON(line []byte) (*kgo.Record, error) {
	if !utf8.Valid(line) {
		return nil, errors.New(`it is not UTF-8: put such bytes in "value_base64"`)
	}
	var given jsonRecord[json.RawMessage]
	if err := json.Unmarshal(line, new(json.RawMessage)); err != nil {
		return nil, fmt.Errorf("it is not JSON: %w", err)
	}
	decoder := json.NewDecoder(bytes.NewReader(line))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&given); err != nil {
		fault := strings.TrimPrefix(err.Error(), "json: ")
		if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			fault = "a JSON " + wrong.Value + " is not allowed here"
		}
		return nil, fmt.Errorf(`%s: a record is {"key", "value", "headers": [{"key", "value"}], "timestamp"}; to send each line as a value, leave out --format json`, fault)
	}
	record := &kgo.Record{}
	var err error
	record.Key, record.Value, err = decodePair(given.jsonPair)
	if err != nil {
		return nil, err
	}
	for _, header := range given.Headers {
		key, value, err := decodePair(header)
		if err == nil && key == nil {
			err = errors.New(`there is no "key"`)
		}
		if err != nil {
			return nil, fmt.Errorf("in a header, %w", err)
		}
		record.Headers = append(record.Headers, kgo.RecordHeader{Key: string(key), Value: value})
	}
	record.Timestamp, err = parseTimestamp(given.Timestamp)
	return record, err
}

func decodePair(p jsonPair[json.RawMessage]) (key, value []byte, err error) {
	// A value that was merely forgotten must not delete its key.
	if p.Value == nil && p.ValueBase64 == nil {
		return nil, nil, errors.New(`there is no "value": write null for a record without a value`)
	}
	key, err = decodeBytes("key", p.Key, p.KeyBase64)
	if err == nil {
		value, err = decodeBytes("value", p.Value, p.ValueBase64)
	}
	return key, value, err
}

// decodeBytes returns the text of a string, and any other JSON as it is written.
func decodeBytes(field string, plain json.RawMessage, encoded *string) ([]byte, error) {
	switch {
	case plain != nil && encoded != nil:
		return nil, fmt.Errorf(`"%s" and "%[1]s_base64" are both given`, field)
	case encoded != nil:
		data, err := base64.StdEncoding.DecodeString(*encoded)
		if err != nil {
			return nil, fmt.Errorf(`"%s_base64" is not base64`, field)
		}
		return data, nil
	case plain == nil || string(plain) == "null":
		return nil, nil
	case plain[0] != '"':
		return plain, nil
	}
	var text string
	err := json.Unmarshal(plain, &text)
	return []byte(text), err
}

func parseTimestamp(given json.RawMessage) (time.Time, error) {
	if given == nil || string(given) == "null" {
		return time.Time{}, nil
	}
	var at time.Time
	var milliseconds int64
	err := json.Unmarshal(given, &milliseconds)
	if err != nil {
		err = json.Unmarshal(given, &at)
		milliseconds = at.UnixMilli()
	}
	// Kafka writes -1 for no time, and the client counts in nanoseconds.
	if err != nil || milliseconds < -1 || milliseconds > math.MaxInt64/int64(time.Millisecond) {
		return at, errors.New(`"timestamp" must be milliseconds since 1970, or a time such as "2026-01-31T09:00:00Z"`)
	}
	return time.UnixMilli(milliseconds), nil
}
