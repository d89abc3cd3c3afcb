package presentation

import (
	"fmt"
	"slices"
)

// Channel is the sending end of a hop. It has at most one transfer unacknowledged, so a slow reader
// gets fewer, newer scenes and nothing queues. It is not safe for concurrent use.
type Channel struct {
	epoch, delivery uint64

	source *Source
	sample func() (*Scene, error)
	send   func([]byte) error
	buffer []byte

	// outstanding is the kind of the unacknowledged message, or empty.
	outstanding     Kind
	dirty, baseline bool
}

// NewChannel returns a channel that calls sample for the scene as it is at the moment of sending.
// The bytes given to send are lent until their acknowledgement.
func NewChannel(epoch uint64, source *Source, sample func() (*Scene, error), send func(transfer []byte) error) *Channel {
	return &Channel{epoch: epoch, source: source, sample: sample, send: send, baseline: true}
}

// Busy reports whether a transfer awaits its acknowledgement.
func (c *Channel) Busy() bool { return c.outstanding != "" }

// Request sends the current scene now, or once the outstanding transfer is acknowledged. An unchanged
// scene still makes a small transfer, which lets the reader notice a lost one. After an error, the next
// request sends a baseline.
func (c *Channel) Request() error {
	if c.source == nil {
		return nil
	}
	if c.dirty = c.Busy(); c.dirty {
		return nil
	}
	if err := c.transfer(); err != nil {
		c.outstanding, c.baseline = "", true
		return err
	}
	return nil
}

func (c *Channel) transfer() error {
	scene, err := c.sample()
	if err != nil {
		return fmt.Errorf("projecting the scene: %w", err)
	}
	message := c.source.Publish(scene)
	switch {
	case c.baseline && (message == nil || message.Kind != BaselineMessage):
		message = c.source.Baseline()
	case message == nil:
		message = c.source.motion()
	}
	c.delivery++
	c.buffer = slices.Grow(c.buffer[:0], typicalTransfer(scene.Environment().Limits))
	if c.buffer, err = appendTransfer(c.buffer, c.epoch, c.delivery, message); err != nil {
		return fmt.Errorf("encoding the scene: %w", err)
	}
	c.outstanding, c.baseline = message.Kind, false
	return c.send(c.buffer)
}

// Acknowledge releases the outstanding transfer, and sends the next if one is wanted.
// An acknowledgement of anything else does nothing.
func (c *Channel) Acknowledge(ack Ack) error {
	if !c.Busy() || ack.Epoch != c.epoch || ack.Delivery != c.delivery {
		return nil
	}
	// Answering a refused baseline with the same baseline would never end; it waits for a request.
	resend := ack.Baseline && c.outstanding != BaselineMessage
	c.outstanding, c.baseline = "", ack.Baseline
	if c.dirty || resend {
		return c.Request()
	}
	return nil
}

// Close lets go of the scene, the buffer and the callbacks. Later calls do nothing.
func (c *Channel) Close() { *c = Channel{} }
