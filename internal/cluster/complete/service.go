package complete

import (
	"cmp"
	"encoding/binary"
	"net/netip"
	"strconv"
	"strings"

	"haplab/internal/base/plain"
	"haplab/internal/cluster/watch"
	"haplab/internal/input/manifest"
)

// A pool is a range of port numbers, or of IPv4 addresses as numbers. No two pools overlap.
type pool struct{ first, size int64 }

var (
	nodePorts        = pool{30000, 2768}
	clusterAddresses = pool{10<<24 | 96<<16 | 256, 1<<20 - 512} // within 10.96.0.0/12
	podAddresses     = pool{10<<24 | 128<<16, 1 << 23}          // 10.128.0.0/9
)

// take gives an owner the number that its name draws, or the next that is free. In a pool that is nearly full, numbers repeat.
func (p pool) take(owners map[int64]string, owner string) int64 {
	const attempts = 100
	drawn := int64(draw(owner) % uint64(p.size))
	var n int64
	for i := range int64(attempts) {
		n = p.first + (drawn+i)%p.size
		if other, taken := owners[n]; !taken || other == owner {
			break
		}
	}
	owners[n] = owner
	return n
}

func address(n int64) string {
	return netip.AddrFrom4([4]byte{byte(n >> 24), byte(n >> 16), byte(n >> 8), byte(n)}).String()
}

// An allotment is what a Service is given of the cluster's pools.
type allotment struct {
	address, healthCheckPort int64
	// nodePorts has a number for each of the Service's ports, each followed by a space.
	nodePorts string
}

func (s *server) ownerName(service *manifest.Content) string {
	return cmp.Or(service.Namespace, s.Namespace) + "/" + service.Name
}

// portOwner is the same for the protocols of one port, which share a node port.
func portOwner(service string, port object) string { return service + ":" + watch.Text(port["port"]) }

// reserve keeps what a Service has written down from being given to another.
func (s *server) reserve(service *manifest.Content) {
	spec := service.Data["spec"]
	if ip := plain.At[string](spec, "clusterIP"); ip != "" {
		if parsed, err := netip.ParseAddr(ip); err == nil && parsed.Is4() {
			s.owners[int64(binary.BigEndian.Uint32(parsed.AsSlice()))] = s.ownerName(service)
		}
	}
	for _, port := range mappings(spec, "ports") {
		if n := plain.At[int64](port, "nodePort"); n != 0 {
			s.owners[n] = portOwner(s.ownerName(service), port)
		}
	}
}

func (s *server) allot(service *manifest.Content) (a allotment) {
	spec, owner := plain.At[object](service.Data, "spec"), s.ownerName(service)
	if spec["type"] != "ExternalName" && plain.At[string](spec, "clusterIP") == "" {
		a.address = clusterAddresses.take(s.owners, owner)
	}
	balanced := spec["type"] == "LoadBalancer"
	if spec["type"] == "NodePort" || balanced && spec["allocateLoadBalancerNodePorts"] != false {
		var numbers strings.Builder
		for _, port := range mappings(spec, "ports") {
			n := plain.At[int64](port, "nodePort")
			if n == 0 {
				n = nodePorts.take(s.owners, portOwner(owner, port))
			}
			numbers.WriteString(strconv.FormatInt(n, 10) + " ")
		}
		a.nodePorts = numbers.String()
	}
	if balanced && spec["externalTrafficPolicy"] == "Local" {
		a.healthCheckPort = nodePorts.take(s.owners, owner+":health")
	}
	return a
}

func finishService(spec object, a allotment) {
	numbers := strings.Fields(a.nodePorts)
	for i, port := range mappings(spec, "ports") {
		if port["port"] != nil {
			fill(port, "targetPort", port["port"])
		}
		if i < len(numbers) {
			n, _ := strconv.ParseInt(numbers[i], 10, 64)
			fill(port, "nodePort", n)
		}
	}
	if spec["sessionAffinity"] == "ClientIP" {
		fill(spec, "sessionAffinityConfig", object{"clientIP": object{"timeoutSeconds": int64(10800)}})
	}
	if spec == nil || spec["type"] == "ExternalName" {
		return
	}
	fill(spec, "internalTrafficPolicy", "Cluster")
	if spec["type"] != "ClusterIP" || len(plain.At[[]any](spec, "externalIPs")) > 0 {
		fill(spec, "externalTrafficPolicy", "Cluster")
	}
	if spec["type"] == "LoadBalancer" {
		fill(spec, "allocateLoadBalancerNodePorts", true)
	}
	if a.healthCheckPort != 0 {
		fill(spec, "healthCheckNodePort", a.healthCheckPort)
	}
	fill(spec, "clusterIP", cmp.Or(plain.At[string](spec, "clusterIPs", 0), address(a.address)))
	fill(spec, "clusterIPs", []any{spec["clusterIP"]})
	families, policy := []any{"IPv4"}, "SingleStack"
	if ip := plain.At[string](spec, "clusterIP"); strings.Contains(ip, ":") {
		families = []any{"IPv6"}
	} else if ip == "None" && len(plain.At[object](spec, "selector")) == 0 && spec["ipFamilyPolicy"] != policy {
		families, policy = []any{"IPv4", "IPv6"}, "RequireDualStack"
	}
	fill(spec, "ipFamilies", families)
	fill(spec, "ipFamilyPolicy", policy)
}
