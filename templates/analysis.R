# Works out every row of estimates.csv again from observations.csv, and then fits a mixed model
# to each outcome that was measured on people.
#
#   Rscript analysis.R
#
# The estimates need only base R. The models need lme4: install.packages("lme4").
# It changes no file, and stops with an error if a figure differs from estimates.csv.

script <- sub("^--file=", "", grep("^--file=", commandArgs(), value = TRUE))
folder <- if (length(script) == 1) dirname(gsub("~+~", " ", script, fixed = TRUE)) else "."

# Only an empty cell is missing, since a condition may be called "NA" or "None".
read_table <- function(name, numbers) {
  table <- read.csv(file.path(folder, paste0(name, ".csv")), colClasses = "character",
                    na.strings = character(), encoding = "UTF-8", check.names = FALSE)
  names(table) <- gsub("[^a-z_]", "", names(table), useBytes = TRUE) # the byte-order mark
  table[numbers] <- lapply(table[numbers], as.numeric)
  table
}

figures <- c("n", "estimate", "low", "high", "effect")
observations <- read_table("observations", "value")
estimates <- read_table("estimates", c(figures, "min", "max"))

# The exclusions that each sample keeps in.
keeps <- list(
  assigned = c("", "later", "failed-check", "member-failed", "lost-member", "few-posts"),
  planned = c("", "later"),
  later = ""
)
fewest_groups <- 5
by_outcome <- split(observations, observations$outcome)

rows_of <- function(outcome, sample) {
  rows <- if (outcome %in% names(by_outcome)) by_outcome[[outcome]] else observations[0, ]
  rows[rows$excluded %in% keeps[[sample]], ]
}

# The group is the unit, so its members and rounds are averaged first.
arm_of <- function(rows, condition) {
  rows <- rows[rows$condition == condition, ]
  known <- rows[!is.na(rows$value), ]
  values <- vapply(split(known$value, known$group_id), mean, numeric(1))
  variance <- if (length(values) > 1) var(values) else 0
  list(values = values, n = length(values), observations = nrow(known),
       mean = if (nrow(known) > 0 && !anyNA(rows$value)) mean(values) else NA,
       variance = if (variance > 1e-18) variance else 0)
}

# Wilson's interval. Where groups average several answers, it takes Korn and Graubard's effective size.
wilson <- function(arm) {
  p <- arm$mean
  z <- qnorm(0.975)
  n <- arm$n
  if (arm$observations > n && arm$variance > 0) {
    size <- n * p * (1 - p) / arm$variance * (z / qt(0.975, n - 1))^2
    n <- min(arm$observations, max(n, size))
  }
  (p + z^2 / (2 * n) + c(-1, 1) * z * sqrt(p * (1 - p) / n + z^2 / (4 * n^2))) / (1 + z^2 / n)
}

t_interval <- function(centre, variance, freedom) {
  if (variance < 1e-14) return(c(NA, NA))
  centre + c(-1, 1) * qt(0.975, freedom) * sqrt(variance)
}

# Among the groups that had both conditions. For rates it has Newcombe's correction for continuity.
correlation <- function(x, y, is_rate) {
  if (length(x) < 3) return(0)
  x <- x - mean(x)
  y <- y - mean(y)
  if (min(sum(x^2), sum(y^2)) <= 1e-18) return(0)
  together <- sum(x * y)
  if (is_rate && together > 0) together <- max(0, together - 0.5)
  together / sqrt(sum(x^2) * sum(y^2))
}

# Newcombe's interval for rates. For means it is Welch's with no pairs, and the paired t with all.
difference <- function(a, b, is_rate) {
  both <- intersect(names(a$values), names(b$values))
  pairs <- length(both)
  n <- a$n + b$n - pairs
  gap <- a$mean - b$mean
  if (is.na(gap) || min(a$n, b$n) < fewest_groups) return(c(n, gap, NA, NA, NA))
  shared <- correlation(a$values[both], b$values[both], is_rate) * pairs / sqrt(a$n * b$n)
  combined <- function(x, y) max(0, x^2 + y^2 - 2 * shared * x * y)
  if (is_rate) {
    reach_a <- abs(wilson(a) - a$mean)
    reach_b <- abs(wilson(b) - b$mean)
    return(c(n, gap, gap - sqrt(combined(reach_a[1], reach_b[2])),
             gap + sqrt(combined(reach_a[2], reach_b[1])),
             2 * (asin(sqrt(a$mean)) - asin(sqrt(b$mean)))))
  }
  of_a <- a$variance / a$n
  of_b <- b$variance / b$n
  welch <- (of_a + of_b)^2 / (of_a^2 / (a$n - 1) + of_b^2 / (b$n - 1))
  freedom <- pairs - 1 + (welch - pairs + 1) * (a$n + b$n - 2 * pairs) / (a$n + b$n)
  pooled_freedom <- a$n + b$n - 2
  pooled <- ((a$n - 1) * a$variance + (b$n - 1) * b$variance) / pooled_freedom
  g <- if (pooled > 0) gap / sqrt(pooled) * (1 - 3 / (4 * pooled_freedom - 1)) else NA
  c(n, gap, t_interval(gap, combined(sqrt(of_a), sqrt(of_b)), freedom), g)
}

one_condition <- function(arm, is_rate) {
  if (is.na(arm$mean) || arm$n < fewest_groups) return(c(arm$n, arm$mean, NA, NA, NA))
  interval <- if (is_rate) wilson(arm) else t_interval(arm$mean, arm$variance / arm$n, arm$n - 1)
  c(arm$n, arm$mean, interval, NA)
}

work_out <- function(row) {
  rows <- rows_of(row$outcome, row$sample)
  arm <- arm_of(rows, row$condition)
  range <- c(if (is.na(row$min)) -Inf else row$min, if (is.na(row$max)) Inf else row$max)
  if (row$against == "") {
    found <- one_condition(arm, row$kind == "rate")
  } else {
    found <- difference(arm, arm_of(rows, row$against), row$kind == "rate")
    range <- range - rev(range)
  }
  found[3:4] <- pmin(range[2], pmax(range[1], found[3:4]))
  found
}

reproduced <- estimates[c("outcome", "primary", "sample", "condition", "against", figures)]
for (i in seq_len(nrow(estimates))) reproduced[i, figures] <- work_out(estimates[i, ])

theirs <- as.matrix(estimates[figures])
ours <- as.matrix(reproduced[figures])
same <- (is.na(theirs) & is.na(ours)) | abs(theirs - ours) <= 1e-6 * pmax(1, abs(theirs))
differing <- rowSums(is.na(same) | !same) > 0
if (any(differing)) {
  print(reproduced[differing, ])
  stop("These rows differ from estimates.csv.")
}
cat("Reproduced all", nrow(estimates), "rows of estimates.csv.\n\nThe primary comparison:\n")
print(reproduced[reproduced$primary == "true", -2], digits = 3, row.names = FALSE)

# People within groups. A group, and someone who answers more than once, each get a random intercept.
fit_mixed_model <- function(described) {
  is_primary <- any(described$primary == "true")
  rows <- rows_of(described$outcome[1], if (is_primary) "assigned" else "later")
  conditions <- c(described$against[described$against != ""], described$condition)
  rows$condition <- droplevels(factor(rows$condition, levels = unique(conditions)))
  rows$discussion <- paste(rows$group_id, rows$round)
  terms <- c(
    if (nlevels(rows$condition) > 1) "condition" else "1",
    if (anyDuplicated(rows$group_id)) "(1 | group_id)",
    if (anyDuplicated(rows$participant_id) && anyDuplicated(rows$discussion))
      c("(1 | discussion)", "(1 | participant_id)")
  )
  formula <- reformulate(terms, "value")
  is_rate <- described$kind[1] == "rate"
  cat("\n", described$outcome[1], if (is_primary) " (primary)", ": ", deparse1(formula),
      if (is_rate) ", in log odds", "\n", sep = "")
  if (length(terms) == 1) stop("each group has only one answer")
  model <- if (is_rate) lme4::glmer(formula, rows, family = binomial) else lme4::lmer(formula, rows)
  print(round(cbind(coef(summary(model))[, 1:2, drop = FALSE],
                    confint(model, parm = "beta_", method = "Wald")), 3))
  print(lme4::VarCorr(model))
}

of_people <- unique(observations$outcome[observations$participant_id != ""])
if (length(of_people) == 0) {
  cat("\nNo outcome was measured on people, so there is no mixed model to fit.\n")
} else if (!requireNamespace("lme4", quietly = TRUE)) {
  cat("\nFor the mixed models, run install.packages(\"lme4\") and then this script again.\n")
} else {
  cat("\nMixed models, with Wald's 95% intervals. These run narrow with fewer than about 30 groups.\n")
  for (outcome in of_people) {
    tryCatch(fit_mixed_model(estimates[estimates$outcome == outcome, ]),
             error = function(e) cat("Not fitted:", conditionMessage(e), "\n"))
  }
}
