#include "psoann/logic/module.h"

#include <psoann/logic.h>

pbnn_status psoann_network_feedback(const psoann_network *network, pbnn_net **net, pbnn_error *err)
{
    if (network->outputs != network->inputs)
        return pbnni_fail(err, PBNN_EINVAL,
                          "a network that is fed back needs an output for each input, but this one "
                          "has %zu inputs and %zu outputs",
                          network->inputs, network->outputs);
    pbnn_netlist *module;
    TRY(psoanni_network_module(network, &module, err));
    pbnn_status status = pbnn_net_from_netlist(module, net, err);
    pbnn_netlist_free(module);
    return status;
}
