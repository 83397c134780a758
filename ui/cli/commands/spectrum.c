#include "chain/run/spectrum.h"
#include "base/argument.h"
#include "chain/run/mixing.h"
#include "cli/chain_input.h"

#include <math.h>

static char *distance_text;

static const GOptionEntry options[] = {
    OPTION_TEXT("distance", 0, &distance_text, "D", "Total variation that counts as mixed (0.25)"),
    {0},
};

static void report_part(Report *report, const char *key, const char *label, double real,
                        const fmpq *exact)
{
    report_value(report, key, label, &(Values){1, &real, (fmpq *)exact}, 0);
}

static void report_eigenvalue(Report *report, const Eigenvalue *value)
{
    g_autofree char *text = eigenvalue_text(value, 10);
    fmpq_t size;
    fmpq_init(size);
    fmpq_abs(size, value->fraction);
    report_begin_object(report, "", NULL);
    report_text(report, NULL, "eigenvalue", text);
    report_part(report, "real", NULL, value->real, value->rational ? value->fraction : NULL);
    report_part(report, "imaginary", NULL, value->imaginary,
                value->rational ? &(fmpq){0, 1} : NULL);
    report_part(report, "modulus", NULL, value->modulus, value->rational ? size : NULL);
    report_real(report, NULL, "modulus", value->uncertainty > 1e-8 ? nan("") : value->modulus);
    report_real(report, "uncertainty", NULL, value->uncertainty);
    report_end(report);
    fmpq_clear(size);
}

/* Past a limit the time is undefined, and the rest of the answer still stands. */
static bool find_mixing_time(const Chain *chain, double distance, double *time, Progress *progress,
                             GError **error)
{
    g_autoptr(GError) failure = NULL;
    if (mixing_time(chain, distance, time, progress, &failure))
        return true;
    *time = NAN;
    progress_notice(progress, "%s It is left out.", failure->message);
    return progress_update(progress, 1, error);
}

static bool run(const Invocation *invocation, GError **error)
{
    double distance = MIXING_USUAL_DISTANCE, mixing;
    if (!argument_real("--distance", distance_text, 1e-6, 0.99, &distance, error))
        return false;
    Progress *progress = invocation->progress;
    g_autoptr(Chain) chain = chain_input_chain(invocation, error);
    g_autoptr(Spectrum) spectrum =
        chain ? spectrum_compute(chain, invocation->arithmetic, progress, error) : NULL;
    if (!spectrum || !find_mixing_time(chain, distance, &mixing, progress, error))
        return false;
    if (!spectrum->certain)
        progress_notice(progress, "The matrix is nearly defective, so rounding moves some of its "
                                  "eigenvalues far; each comes with its uncertainty.");
    if (isnan(spectrum->gap->real[0]))
        progress_notice(progress, "The spectral gap cannot be found to 8 digits.");

    Report *report = invocation->report;
    report_names(report, "states", NULL, chain->names, chain->size);
    report_begin_list(report, "eigenvalues", NULL);
    for (size_t i = 0; i < spectrum->count; i++)
        report_eigenvalue(report, spectrum->eigenvalues + i);
    report_end(report);
    report_value(report, "spectral_gap", "Spectral gap", spectrum->gap, 0);
    report_value(report, "relaxation_time", "Relaxation time", spectrum->relaxation_time, 0);
    report_real(report, "mixing_time", "Mixing time", mixing);
    if (isinf(mixing))
        report_say(report, "The chain never forgets its start: it is periodic, or has several "
                           "closed classes.");
    return true;
}

const Subcommand spectrum_subcommand = {
    .name = "spectrum",
    .arguments = "FILE",
    .summary = "Give the eigenvalues, the spectral gap and the mixing time",
    .description = "The gap is 1 less the second largest modulus; the relaxation time is 1 / gap.\n"
                   "After the mixing time every start is within --distance of the limit:\n"
                   "  markovlab spectrum --example city\n",
    .min_arguments = 1,
    .max_arguments = 1,
    .flags = TAKES_EXAMPLE | TAKES_ARITHMETIC,
    .options = {options, chain_input_options},
    .run = run,
};
