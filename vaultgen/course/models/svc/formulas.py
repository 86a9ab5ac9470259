from vaultgen.formula import Formula

margin_width = Formula(
    "Width of the margin",
    r"\text{width} = \frac{2}{\lVert \mathbf{w} \rVert}",
    r"$\lVert \mathbf{w} \rVert$ is the square root of the sum of a linear classifier's squared "
    "weights",
)


soft_margin_cost = Formula(
    "Soft-margin cost",
    r"J = \tfrac{1}{2} \lVert \mathbf{w} \rVert^2 + C \sum_{i=1}^{n} L_i",
    r"$\mathbf{w}$ holds the weights, $L_i$ is the hinge loss of training sample $i$ of $n$, and "
    "$C$ is the price of one unit of that loss",
)


kernel_score = Formula(
    "Score of a kernel classifier",
    r"s = \sum_{i} a_i \, y_i \, \kappa(\mathbf{x}_i, \mathbf{x}) + b",
    r"the sum runs over the support vectors $\mathbf{x}_i$, each with its label $y_i$ ($+1$ or "
    r"$-1$) and a learned weight $a_i$, the kernel $\kappa$ measures its likeness to the new "
    r"sample $\mathbf{x}$, and $b$ is the intercept",
)


rbf_kernel = Formula(
    "Radial basis function (RBF) kernel",
    r"\kappa(\mathbf{u}, \mathbf{v}) = \exp\left(-\gamma \, "
    r"\lVert \mathbf{u} - \mathbf{v} \rVert^2\right)",
    r"$\lVert \mathbf{u} - \mathbf{v} \rVert$ is the Euclidean distance between two samples, and "
    r"$\gamma$ sets how fast their likeness fades with it",
)
