#include "server/help.h"

#include "base/wrap.h"

#define TAGLINE "find the root cause of a PyTorch or CUDA failure, and the threads that solve it"
#define ENVIRONMENT_NOTE                                                                        \
    "Each flag --a-b is also the variable PRECEDENT_A_B, with commas between a list's values, " \
    "and PRECEDENT_A_B_FILE names a file that holds the value. DATABASE_URL is read too."
#define EXIT_NOTE \
    "0 done; 1 failed or left something undone; 2 wrong usage. run exits as its command did."

static Str synopsis(Arena *arena, const Command *command)
{
    return arena_printf(arena, "precedent %s%s%s%s", command->name, command->bit ? " [FLAGS]" : "",
                        command->operands ? " " : "", command->operands ? command->operands : "");
}

static Str setting_heading(Arena *arena, const Setting *setting)
{
    if (setting->is_secret)
        return arena_printf(arena, "%s=%s", setting_variable(arena, setting), setting->value_name);
    if (!setting->value_name)
        return arena_printf(arena, "--%s", setting->name);
    return arena_printf(arena, "--%s %s%s", setting->name, setting->value_name,
                        setting->type == SETTING_LIST || setting->type == SETTING_PAIRS ? "..."
                                                                                        : "");
}

static Str setting_text(Arena *arena, const Setting *setting)
{
    if (setting->fallback)
        return arena_printf(arena, "%s Default: %s.", setting->help, setting->fallback);
    return arena_printf(arena, "%s%s", setting->help,
                        setting->is_secret ? " From the environment only." : "");
}

static void add_program_help(Buf *out, Arena *arena)
{
    wrap_paragraph(out, "precedent: ", S(TAGLINE));
    buf_add(out, S("\nUsage: precedent COMMAND [FLAGS]\n\nCommands:\n"));
    for (size_t i = 0; i < command_count; i++)
        wrap_paragraph(out, arena_printf(arena, "  %-10s", commands[i].name).ptr,
                       str_from(commands[i].summary));
    buf_add(out,
            S("\n`precedent COMMAND --help` lists a command's flags, and `precedent --version` "
              "prints the version.\n"));
    wrap_paragraph(out, "Exit status: ", S(EXIT_NOTE));
}

static void add_command_help(Buf *out, Arena *arena, const Command *command)
{
    buf_printf(out, "Usage: %s\n\n", synopsis(arena, command).ptr);
    wrap_paragraph(out, "", str_from(command->summary));
    if (!command->bit)
        return;
    buf_add_char(out, '\n');
    for (const Setting *setting = settings_table; setting < settings_table + settings_count;
         setting++) {
        if (!(setting->commands & command->bit))
            continue;
        buf_printf(out, "  %s\n", setting_heading(arena, setting).ptr);
        wrap_paragraph(out, "      ", setting_text(arena, setting));
    }
    buf_add_char(out, '\n');
    wrap_paragraph(out, "", S(ENVIRONMENT_NOTE));
}

ExitStatus print_help(Run *run, const Command *command)
{
    Buf out = {0};
    if (command)
        add_command_help(&out, &run->arena, command);
    else
        add_program_help(&out, &run->arena);
    return print(buf_finish(&out, &run->arena), &run->error) ? STATUS_DONE : STATUS_FAILED;
}

/* A request such as ".TP", then a line of text with roff's special characters escaped. */
static void add_roff(Buf *out, const char *request, Str text)
{
    buf_printf(out, "%s\n\\&", request);
    for (size_t i = 0; i < text.len; i++) {
        if (text.ptr[i] == '-' || text.ptr[i] == '\\')
            buf_add_char(out, '\\');
        buf_add_char(out, text.ptr[i]);
    }
    buf_add_char(out, '\n');
}

static void add_manual_section(Buf *out, Arena *arena, const Command *command)
{
    add_roff(out, ".SS", synopsis(arena, command));
    add_roff(out, ".PP", str_from(command->summary));
    for (const Setting *setting = settings_table; setting < settings_table + settings_count;
         setting++) {
        if (!(setting->commands & command->bit))
            continue;
        add_roff(out, ".TP\n.B", setting_heading(arena, setting));
        add_roff(out, ".nh", setting_text(arena, setting));
    }
}

ExitStatus command_manual(Run *run)
{
    Buf out = {0};
    buf_add(&out, S(".TH PRECEDENT 1 \"\" \"precedent " PRECEDENT_VERSION "\"\n"
                    ".SH NAME\nprecedent \\- " TAGLINE "\n"
                    ".SH SYNOPSIS\n.B precedent\n.I COMMAND\n.RI [ FLAGS ]\n.SH COMMANDS\n"));
    for (size_t i = 0; i < command_count; i++)
        add_manual_section(&out, &run->arena, &commands[i]);
    add_roff(&out, ".SH ENVIRONMENT", S(ENVIRONMENT_NOTE));
    add_roff(&out, ".SH EXIT STATUS", S(EXIT_NOTE));
    return print(buf_finish(&out, &run->arena), &run->error) ? STATUS_DONE : STATUS_FAILED;
}
