package relay

import (
	"cmp"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/atelier/atelier/internal/atomicfile"
	"github.com/atelier/atelier/room/internal/storage"
	"github.com/atelier/atelier/room/protocol"
)

const (
	freeLoopbackPort = "127.0.0.1:0"
	httpsPort        = 443
)

func (r *Relay) listen() (net.Listener, error) {
	listener, err := r.bind()
	if err != nil {
		return nil, fmt.Errorf("cannot listen: %w", err)
	}
	bound := listener.Addr().(*net.TCPAddr)
	certificate, err := r.certificate(bound)
	if err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	r.address, r.local.Address, r.public.Address = bound.String(), bound.String(), advertised(bound, r.options.Advertise)
	if bound.IP.IsUnspecified() {
		r.local.Address = net.JoinHostPort("127.0.0.1", strconv.Itoa(bound.Port))
	}
	if r.options.BehindProxy {
		r.public = storage.Endpoint{Address: advertised(&net.TCPAddr{Port: httpsPort}, r.options.Advertise), TLS: true}
	}
	if certificate == nil {
		return listener, nil
	}
	r.local.TLS, r.local.Pin = true, protocol.BlobOf(certificate.Certificate[0]).Hash
	r.public.TLS, r.public.Pin = true, pinOf(certificate, r.public.Address)
	return tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{*certificate}, MinVersion: tls.VersionTLS13}), nil
}

// certificate returns nil for a relay that listens without TLS.
func (r *Relay) certificate(bound *net.TCPAddr) (*tls.Certificate, error) {
	switch options := r.options; {
	case options.BehindProxy:
		return nil, nil
	case options.Certificate != nil:
		return options.Certificate, nil
	case options.TLS || !bound.IP.IsLoopback() || !isLoopback(advertised(bound, options.Advertise)):
		return ownCertificate(options.Store)
	}
	return nil, nil
}

func isLoopback(address string) bool {
	host, _, _ := net.SplitHostPort(address)
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// bind remembers a free port in the store, so that invitations outlive a restart.
func (r *Relay) bind() (net.Listener, error) {
	if r.options.Listen != "" || r.options.NATS != "" {
		return net.Listen("tcp", cmp.Or(r.options.Listen, freeLoopbackPort))
	}
	memo := filepath.Join(r.options.Store, "port")
	if port, err := os.ReadFile(memo); err == nil {
		listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strings.TrimSpace(string(port))))
		if err == nil {
			return listener, nil
		}
		r.log.Warn("the last port is taken, so earlier invitations name the wrong one", "cause", err)
	}
	listener, err := net.Listen("tcp", freeLoopbackPort)
	if err != nil {
		return nil, err
	}
	if err := atomicfile.Write(memo, fmt.Appendln(nil, listener.Addr().(*net.TCPAddr).Port)); err != nil {
		return nil, errors.Join(err, listener.Close())
	}
	return listener, nil
}

func advertised(bound *net.TCPAddr, wanted string) string {
	if _, _, err := net.SplitHostPort(wanted); err == nil {
		return wanted
	}
	host := bound.IP
	if host.IsUnspecified() {
		host = networkAddress()
	}
	return net.JoinHostPort(cmp.Or(strings.Trim(wanted, "[]"), host.String()), strconv.Itoa(bound.Port))
}

// networkAddress guesses how the rest of the network knows this machine.
func networkAddress() net.IP {
	addresses, _ := net.InterfaceAddrs() // With none, loopback is all there is.
	for _, address := range addresses {
		if network, ok := address.(*net.IPNet); ok && network.IP.To4() != nil && network.IP.IsGlobalUnicast() {
			return network.IP
		}
	}
	return net.IPv4(127, 0, 0, 1)
}

// pinOf returns the fingerprint of a certificate that guests' systems are unlikely to trust. One that an
// authority vouches for is not pinned, so that it can be renewed.
func pinOf(certificate *tls.Certificate, address string) string {
	host, _, _ := net.SplitHostPort(address)
	check := x509.VerifyOptions{DNSName: host, Intermediates: x509.NewCertPool()}
	for _, der := range certificate.Certificate[1:] {
		if intermediate, err := x509.ParseCertificate(der); err == nil {
			check.Intermediates.AddCert(intermediate)
		}
	}
	if _, err := certificate.Leaf.Verify(check); err == nil {
		return ""
	}
	return protocol.BlobOf(certificate.Certificate[0]).Hash
}

// ownCertificate returns the self-signed certificate that is kept in a folder, first making it if need be.
func ownCertificate(folder string) (*tls.Certificate, error) {
	path := filepath.Join(folder, "relay.pem")
	pair, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		if pair, err = selfSigned(); err == nil {
			err = errors.Join(os.MkdirAll(folder, 0o700), atomicfile.WritePrivate(path, pair))
		}
	}
	if err != nil {
		return nil, fmt.Errorf("cannot keep the relay's certificate: %w", err)
	}
	certificate, err := tls.X509KeyPair(pair, pair)
	if err != nil {
		return nil, fmt.Errorf("%s: %w; delete it to have a new one made", path, err)
	}
	return &certificate, nil
}

func selfSigned() ([]byte, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return nil, err
	}
	template := &x509.Certificate{Subject: pkix.Name{CommonName: "Atelier relay"}, NotBefore: time.Now(), NotAfter: time.Now().AddDate(30, 0, 0)}
	certificate, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return nil, err
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		return nil, err
	}
	return append(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}), pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})...), nil
}
