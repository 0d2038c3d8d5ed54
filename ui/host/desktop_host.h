#pragma once

#include "ui/host/host.h"

namespace offsetlab {

/// Here a path is the user's file itself, so there is nothing to carry.
class DesktopHost : public Host {
public:
    void chooseFile(QWidget* window, const FileRequest& request, const Chosen& then) override;
    void chooseFolder(QWidget* window, const FileRequest& request, const Chosen& then) override;
    void borrowFolder(QWidget* window, const FileRequest& request, const Chosen& then) override;
    void chooseDestination(QWidget* window, const FileRequest& request, const Chosen& then) override;
    void reuseDestination(QWidget* window, const FileRequest& request, const Chosen& then) override;
    void deliver(QWidget* window, const QString& path, const Delivered& then) override;
    Outcome keep(const QString& /*path*/) override { return {}; }
    void copy(QWidget* window, const QString& text, const std::function<void(bool)>& then) override;

    QString shown(const QString& path) const override;
    bool isDesktop() const override { return true; }
    QUrl address() const override { return {}; }
};

} // namespace offsetlab
