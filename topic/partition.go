package topic

import (
	"encoding/binary"
	"hash/crc32"
	"math"
	"unicode/utf16"
)

// DefaultOffsetsPartitions is the default of offsets.topic.num.partitions.
const DefaultOffsetsPartitions = 50

// CoordinatorPartition returns the partition of __consumer_offsets that stores
// a group; its leader is the group's coordinator. The id is taken as given,
// untrimmed. It panics if partitions is not positive.
func CoordinatorPartition(group string, partitions int) int {
	var hash int32
	for _, unit := range utf16.Encode([]rune(group)) {
		hash = 31*hash + int32(unit)
	}
	// Kafka takes a true absolute value here, where the producer masks the sign.
	if hash == math.MinInt32 {
		hash = 0
	}
	return modulo(uint32(max(hash, -hash)), partitions)
}

// JavaPartition returns the partition to which the Java producer sends a
// serialised key by default. It panics if partitions is not positive.
func JavaPartition(key []byte, partitions int) int {
	return modulo(murmur2(key)&math.MaxInt32, partitions)
}

// LibrdkafkaPartition returns the partition to which librdkafka, and so most
// Python, Go and .NET clients built on it, send a serialised key by default.
// An empty key goes to a random partition, and then fixed is false. It panics
// if partitions is not positive.
func LibrdkafkaPartition(key []byte, partitions int) (partition int, fixed bool) {
	return modulo(crc32.ChecksumIEEE(key), partitions), len(key) > 0
}

func modulo(hash uint32, partitions int) int {
	if partitions <= 0 {
		panic("topic: the number of partitions must be positive")
	}
	return int(uint64(hash) % uint64(partitions))
}

// murmur2 is 32-bit MurmurHash2 with the seed that Kafka uses.
func murmur2(data []byte) uint32 {
	const seed, mix = 0x9747b28c, 0x5bd1e995
	hash := seed ^ uint32(len(data))
	for ; len(data) >= 4; data = data[4:] {
		word := binary.LittleEndian.Uint32(data) * mix
		hash = hash*mix ^ (word^word>>24)*mix
	}
	if len(data) > 0 {
		var tail [4]byte
		copy(tail[:], data)
		hash = (hash ^ binary.LittleEndian.Uint32(tail[:])) * mix
	}
	hash = (hash ^ hash>>13) * mix
	return hash ^ hash>>15
}
