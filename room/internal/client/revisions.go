package client

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/atelier/atelier/internal/bounded"
	"github.com/atelier/atelier/room/protocol"
)

const (
	// retryLimit is how long a request is repeated while the relay is away or busy.
	retryLimit = 90 * time.Second
	firstPause = 50 * time.Millisecond
	lastPause  = 2 * time.Second
)

// Revisions publishes and downloads a room's revisions over HTTP. It needs no session.
type Revisions struct {
	invitation protocol.Invitation
	http       *http.Client
}

// NewRevisions does not connect until the first request.
func NewRevisions(invitation protocol.Invitation) *Revisions {
	security := &tls.Config{MinVersion: tls.VersionTLS13}
	if invitation.Pin != "" {
		// The pin takes the place of an authority.
		security.InsecureSkipVerify = true
		security.VerifyConnection = func(state tls.ConnectionState) error {
			if protocol.BlobOf(state.PeerCertificates[0].Raw).Hash != invitation.Pin {
				return protocol.Refuse(protocol.NotInvited, "the relay's certificate is not the one in the invitation")
			}
			return nil
		}
	}
	return &Revisions{invitation, &http.Client{
		Transport: &http.Transport{
			DialContext: (&net.Dialer{Timeout: silenceLimit}).DialContext, TLSClientConfig: security,
			TLSHandshakeTimeout: silenceLimit, IdleConnTimeout: 30 * time.Second, ExpectContinueTimeout: time.Second,
		},
		CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
	}}
}

// Close closes idle connections.
func (c *Revisions) Close() { c.http.CloseIdleConnections() }

func (c *Revisions) header() http.Header {
	return http.Header{"Authorization": {"Bearer " + string(c.invitation.Token)}}
}

// unreachable explains a request that got no response.
func (c *Revisions) unreachable(err error) error {
	if untrusted, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return protocol.Refuse(protocol.NotInvited, "the relay's certificate is not trusted: %v", untrusted.Err)
	}
	if refusal, ok := errors.AsType[*protocol.Refusal](err); ok {
		return refusal
	}
	if wrapped, ok := errors.AsType[*url.Error](err); ok {
		err = wrapped.Err
	}
	return fmt.Errorf("cannot reach the relay at %s: %w", c.invitation.Address, err)
}

func (c *Revisions) refusalIn(response *http.Response) error {
	refusal := new(protocol.Refusal)
	if json.UnmarshalRead(bounded.Reader(response.Body, protocol.MaxReplyBytes), refusal) != nil || refusal.Code == "" {
		return fmt.Errorf("%s answers %q, as no relay does", c.invitation.Address, response.Status)
	}
	return refusal
}

// retry repeats an attempt while its error is temporary.
func retry(ctx context.Context, attempt func() error) error {
	deadline := time.Now().Add(retryLimit)
	for pause := firstPause; ; pause = min(2*pause, lastPause) {
		err := attempt()
		if !protocol.Temporary(err) || time.Now().After(deadline) {
			return err
		}
		if !sleep(ctx, pause) {
			return ctx.Err()
		}
	}
}

func sleep(ctx context.Context, pause time.Duration) bool {
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
		return true
	}
}

// exchange makes one request, and hands read the body of a good answer.
func (c *Revisions) exchange(ctx context.Context, method, address string, body []byte, read func(io.Reader) error) error {
	request, err := http.NewRequestWithContext(ctx, method, address, bytes.NewReader(body))
	if err != nil {
		return protocol.Refuse(protocol.Invalid, "%v", err)
	}
	if request.Header = c.header(); len(body) > 0 {
		// A refusal then comes before the body is sent, and is not lost in a broken pipe.
		request.Header.Set("Expect", "100-continue")
	}
	response, err := c.http.Do(request)
	if err != nil {
		return c.unreachable(err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return c.refusalIn(response)
	}
	return read(response.Body)
}

func ask[T any](ctx context.Context, c *Revisions, method string, body []byte) (answer T, err error) {
	err = retry(ctx, func() error {
		return c.exchange(ctx, method, c.invitation.URL("revision"), body, func(r io.Reader) error {
			return json.UnmarshalRead(bounded.Reader(r, protocol.MaxReplyBytes), &answer)
		})
	})
	return answer, err
}

// Newest returns the room's newest revision.
func (c *Revisions) Newest(ctx context.Context) (protocol.Revision, error) {
	return ask[protocol.Revision](ctx, c, http.MethodGet, nil)
}

// Download returns a file that has been checked against its hash. Progress, which may be nil, is told the bytes so far.
func (c *Revisions) Download(ctx context.Context, blob protocol.Blob, progress func(int64)) ([]byte, error) {
	const step, mostMisses = 256 << 10, 5
	var data bytes.Buffer
	read := func(body io.Reader) error {
		data.Reset()
		for body = bounded.Reader(body, blob.Size); ; {
			_, err := io.CopyN(&data, body, step)
			if progress != nil {
				progress(min(int64(data.Len()), blob.Size))
			}
			switch {
			case errors.Is(err, io.EOF):
				return nil
			case errors.Is(err, bounded.ErrTooLarge):
				return protocol.Refuse(protocol.TooLarge, "what the relay sent does not match its hash: %v", err)
			case err != nil:
				return err
			}
		}
	}
	misses := 0
	err := retry(ctx, func() error {
		err := c.exchange(ctx, http.MethodGet, c.invitation.URL("files", blob.Hash), nil, read)
		// A replica may not have a new file yet.
		if protocol.Is(err, protocol.NotFound) && misses < mostMisses {
			misses++
			return errors.New(err.Error())
		}
		return err
	})
	if err == nil && protocol.BlobOf(data.Bytes()) != blob {
		err = errors.New("what the relay sent does not match its hash")
	}
	return data.Bytes(), err
}

// Manifest returns the list of what a revision is made of.
func (c *Revisions) Manifest(ctx context.Context, blob protocol.Blob) (protocol.Manifest, error) {
	if err := blob.Check("the manifest", protocol.MaxManifestBytes); err != nil {
		return protocol.Manifest{}, err
	}
	data, err := c.Download(ctx, blob, nil)
	if err != nil {
		return protocol.Manifest{}, err
	}
	return protocol.ParseManifest(data)
}

// Upload stores a file in the room.
func (c *Revisions) Upload(ctx context.Context, data []byte) error {
	address := c.invitation.URL("files", protocol.BlobOf(data).Hash)
	return retry(ctx, func() error {
		return c.exchange(ctx, http.MethodPut, address, data, func(io.Reader) error { return nil })
	})
}

// Publish proposes a revision, and uploads what the room lacks of it, which content supplies by hash.
// It returns once the revision is stored. A base that is not the newest is refused as Stale.
func (c *Revisions) Publish(ctx context.Context, p protocol.Publication, content func(hash string) ([]byte, error)) (protocol.Receipt, error) {
	const mostRounds = 8
	body, err := json.Marshal(p)
	if err != nil {
		return protocol.Receipt{}, err
	}
	for range mostRounds {
		receipt, err := ask[protocol.Receipt](ctx, c, http.MethodPost, body)
		if err != nil || len(receipt.Missing) == 0 {
			return receipt, err
		}
		for _, hash := range receipt.Missing {
			data, err := content(hash)
			if err == nil {
				err = c.Upload(ctx, data)
			}
			if err != nil {
				return protocol.Receipt{}, err
			}
		}
	}
	return protocol.Receipt{}, errors.New("the relay keeps asking for files that it has been sent")
}
