/* Choosing the format in which a network is read or written. */
#include "base/file.h"
#include "pbnn/dynamics/bnet.h"
#include "pbnn/dynamics/net.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_FILE_BYTES = 256 << 20 };

pbnn_status pbnni_net_parse_bnet(struct span content, pbnn_net **net, pbnn_error *err)
{
    pbnn_netlist *netlist;
    TRY(pbnni_bnet_read(content.data, content.length, NULL, &netlist, err));
    pbnn_status status = pbnn_net_from_netlist(netlist, net, err);
    pbnn_netlist_free(netlist);
    return status;
}

pbnn_status pbnn_net_parse(const char *text, size_t size, pbnn_net **net, pbnn_error *err)
{
    struct span content = {text, size};
    TRY(pbnni_span_decode(&content, err));
    struct span start = pbnni_span_trim(content);
    if (start.length && start.data[0] == '{')
        return pbnni_net_parse_json(content, net, err);
    return pbnni_net_parse_bnet(content, net, err);
}

pbnn_status pbnn_net_load(const char *path, pbnn_net **net, pbnn_error *err)
{
    char *text;
    size_t size;
    TRY(pbnni_file_read(path, MOST_FILE_BYTES, &text, &size, err));
    bool is_json = pbnni_span_is(pbnni_file_extension(path), "json");
    pbnn_status status = is_json ? pbnni_net_parse_json((struct span){text, size}, net, err)
                                 : pbnn_net_parse(text, size, net, err);
    free(text);
    return pbnni_blame(err, status, path);
}

static pbnn_status write_bnet(const pbnn_net *net, char **text, pbnn_error *err)
{
    pbnn_netlist *netlist;
    TRY(pbnni_net_netlist(net, &netlist, err));
    pbnn_status status = pbnni_bnet_write(netlist, text, err);
    pbnn_netlist_free(netlist);
    return status;
}

pbnn_status pbnn_net_to_text(const pbnn_net *net, const char *format, char **text, pbnn_error *err)
{
    struct span name = {format, strlen(format)};
    if (pbnni_span_is(name, "bnet"))
        return write_bnet(net, text, err);
    if (pbnni_span_is(name, "dot") || pbnni_span_is(name, "gv"))
        return pbnni_net_state_graph(net, text, err);
    if (!pbnni_span_is(name, "json"))
        return pbnni_fail(err, PBNN_EINVAL,
                          "the format is \"%.*s\", but it must be json, bnet or dot",
                          SPAN_SHOWN(name));
    json_t *root;
    TRY(pbnni_net_to_json(net, &root, err));
    return pbnni_json_dump(root, text, err);
}

pbnn_status pbnn_net_save(const pbnn_net *net, const char *format, const char *path,
                          pbnn_error *err)
{
    format = format ? format : pbnni_file_extension(path).data;
    if (!*format)
        return pbnni_fail(err, PBNN_EINVAL, "%s must end in .json, .bnet or .dot", path);
    char *text;
    TRY(pbnn_net_to_text(net, format, &text, err));
    pbnn_status status = pbnni_file_write(path, text, strlen(text), err);
    free(text);
    return status;
}
