// Package wire is a little-endian binary coder that runs in either direction, so that one function
// describes both how a value is written and how it is read.
package wire

import (
	"encoding/binary"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
)

// Coder writes the values it is shown, or overwrites them with what it reads. After the first error
// it reads only zeros.
type Coder struct {
	data    []byte
	reading bool
	err     error
}

// Writer returns a coder that appends to buffer.
func Writer(buffer []byte) *Coder { return &Coder{data: buffer} }

// Reader returns a coder that reads data. Nothing that it reads refers to data afterwards.
func Reader(data []byte) *Coder { return &Coder{data: data, reading: true} }

// Reading reports the direction.
func (c *Coder) Reading() bool { return c.reading }

// Fail records an error, unless there is one already.
func (c *Coder) Fail(err error) {
	if c.err == nil {
		c.err = err
	}
}

// Finish returns what was written, and the first error. Unread bytes are an error.
func (c *Coder) Finish() ([]byte, error) {
	if c.reading && len(c.data) > 0 {
		c.Fail(fmt.Errorf("%d bytes follow the end", len(c.data)))
	}
	return c.data, c.err
}

var (
	errTruncated = errors.New("the data ends early")
	zeros        [8]byte
)

// take reads up to eight bytes, or more when the caller has checked that they are there.
func (c *Coder) take(n int) []byte {
	if c.err == nil && len(c.data) < n {
		c.err = errTruncated
	}
	if c.err != nil {
		return zeros[:min(n, len(zeros))]
	}
	taken := c.data[:n]
	c.data = c.data[n:]
	return taken
}

// Byte codes a small enumeration.
func Byte[T ~uint8](c *Coder, value *T) {
	if c.reading {
		*value = T(c.take(1)[0])
	} else {
		c.data = append(c.data, byte(*value))
	}
}

// Flags codes up to eight booleans in one byte.
func (c *Coder) Flags(flags ...*bool) {
	var bits uint8
	for i, flag := range flags {
		if *flag {
			bits |= 1 << i
		}
	}
	if Byte(c, &bits); !c.reading {
		return
	}
	if bits>>len(flags) != 0 {
		c.Fail(errors.New("an unknown flag is set"))
	}
	for i, flag := range flags {
		*flag = bits>>i&1 != 0
	}
}

// Uint64 codes a counter.
func (c *Coder) Uint64(value *uint64) {
	if c.reading {
		*value = binary.LittleEndian.Uint64(c.take(8))
	} else {
		c.data = binary.LittleEndian.AppendUint64(c.data, *value)
	}
}

// Ints codes numbers from 0 to 2^31-1, in as few bytes as each needs.
func (c *Coder) Ints(values ...*int) {
	for _, value := range values {
		if c.reading {
			*value = c.readInt()
		} else {
			c.data = binary.AppendUvarint(c.data, uint64(*value))
		}
	}
}

func (c *Coder) readInt() int {
	value, size := binary.Uvarint(c.data)
	if size == 0 {
		c.Fail(errTruncated)
	} else if size < 0 || value > math.MaxInt32 {
		c.Fail(errors.New("a number is too large"))
	}
	if c.err != nil {
		return 0
	}
	c.data = c.data[size:]
	return int(value)
}

// Float32s codes each value's bits.
func (c *Coder) Float32s(values ...*float32) {
	for _, value := range values {
		if c.reading {
			*value = math.Float32frombits(binary.LittleEndian.Uint32(c.take(4)))
		} else {
			c.data = binary.LittleEndian.AppendUint32(c.data, math.Float32bits(*value))
		}
	}
}

// Float64s codes each value's bits.
func (c *Coder) Float64s(values ...*float64) {
	for _, value := range values {
		if c.reading {
			*value = math.Float64frombits(binary.LittleEndian.Uint64(c.take(8)))
		} else {
			c.data = binary.LittleEndian.AppendUint64(c.data, math.Float64bits(*value))
		}
	}
}

// Int16 codes a sample.
func Int16(c *Coder, value *int16) {
	if c.reading {
		*value = int16(binary.LittleEndian.Uint16(c.take(2)))
	} else {
		c.data = binary.LittleEndian.AppendUint16(c.data, uint16(*value))
	}
}

// length codes a count. It refuses one over the limit, or more than the bytes left, before any memory is spent.
func (c *Coder) length(count, limit int) int {
	c.Ints(&count)
	if count > limit {
		c.Fail(fmt.Errorf("a length of %d is over the limit of %d", count, limit))
	} else if c.reading && count > len(c.data) {
		c.Fail(errTruncated)
	}
	if c.err != nil {
		return 0
	}
	return count
}

// String codes at most limit bytes.
func (c *Coder) String(value *string, limit int) {
	if size := c.length(len(*value), limit); c.reading {
		*value = string(c.take(size))
	} else {
		c.data = append(c.data, *value...)
	}
}

// List codes at most limit items.
func List[T any](c *Coder, items *[]T, limit int, item func(*Coder, *T)) {
	count := c.length(len(*items), limit)
	if c.reading && count > 0 {
		*items = make([]T, count)
	}
	for i := 0; i < count && c.err == nil; i++ {
		item(c, &(*items)[i])
	}
}

// Optional codes a value that may be nil.
func Optional[T any](c *Coder, value **T, content func(*Coder, *T)) {
	present := *value != nil
	if c.Flags(&present); !present {
		return
	}
	if c.reading {
		*value = new(T)
	}
	content(c, *value)
}

// Map codes at most limit entries, in the order of their keys.
func Map[T any](c *Coder, entries *map[string]T, limit, keyLimit int, item func(*Coder, *T)) {
	count := c.length(len(*entries), limit)
	if count == 0 {
		return
	}
	if !c.reading {
		for _, key := range slices.Sorted(maps.Keys(*entries)) {
			c.String(&key, keyLimit)
			item(c, new((*entries)[key]))
		}
		return
	}
	*entries = make(map[string]T, count)
	for i := 0; i < count && c.err == nil; i++ {
		var key string
		var value T
		c.String(&key, keyLimit)
		item(c, &value)
		if (*entries)[key] = value; len(*entries) <= i {
			c.Fail(fmt.Errorf("the key %.64q comes twice", key))
		}
	}
}
